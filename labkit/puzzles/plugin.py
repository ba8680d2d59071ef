"""The instructor's pytest plugin: it gives the checks a fresh case set, and the option `--seed`."""

import pytest

from labkit.chance import draw_seed
from labkit.checks.cases import CaseSet, read_cases
from labkit.checks.plugin import CASE_MAKER
from labkit.errors import KitError
from labkit.paths import PACKAGE
from labkit.puzzles.case_sets import PRACTICE, make_case_set
from labkit.text import fingerprint, write_text


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("labs").addoption("--seed", help="make the case set from this seed")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[CASE_MAKER] = lambda lab: _cached_case_set(config, lab)


def _cached_case_set(config: pytest.Config, lab: str) -> CaseSet:
    """Return this run's set, from pytest's cache if the same code has made it before."""
    seed = config.option.seed or (draw_seed() if config.option.submission else PRACTICE)
    if not hasattr(config, "cache"):
        return make_case_set(lab, seed)
    makers = sorted((PACKAGE / "puzzles").glob("*.py"))
    key = fingerprint(lab.encode(), seed.encode(), *(path.read_bytes() for path in makers))
    try:
        path = config.cache.mkdir("case-sets") / f"{key}.json"
        if not path.exists():
            write_text(path, make_case_set(lab, seed).to_json())
        return read_cases(lab, path)
    except (OSError, KitError):  # a folder that is read-only
        return make_case_set(lab, seed)
