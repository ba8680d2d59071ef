"""Which checks a run of pytest collects: the lab's, and after them a course's own."""

from collections.abc import Generator
from pathlib import Path

import pytest

from labkit.checks.guard import require_importable
from labkit.course.folder import (
    check_titles,
    checks_file,
    find_course,
    lab_of_course,
    own_check_files,
)
from labkit.course.in_use import use_course
from labkit.errors import KitError
from labkit.lab import labs


def pytest_configure(config: pytest.Config) -> None:
    """Work for the course that is named, or else for the one that a handout holds."""
    try:
        if course := find_course("LAB", config.option.course):
            use_course(course)
            labs()  # so that a fault in a lab of its own is told here
    except KitError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """Let `pytest --course DIR` mean the checks of that course's lab."""
    config = session.config
    if config.option.course and config.args_source != pytest.Config.ArgsSource.ARGS:
        try:
            config.args = [str(checks_file(lab_of_course(config.option.course)))]
        except KitError as error:
            raise pytest.UsageError(str(error)) from None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Collect a course's files inside the lab's, so that they have its marker."""
    report = yield
    for lab in labs() if isinstance(collector, pytest.Module) and report.passed else ():
        if collector.path.resolve() == checks_file(lab).resolve():
            try:
                files = own_check_files(find_course(lab, collector.config.option.course))
                require_importable(files)
            except KitError as error:
                raise pytest.UsageError(str(error)) from None
            replaced = {f"test_{check}" for file in files for check in check_titles(file)}
            kept = [node for node in report.result if node.name.split("[")[0] not in replaced]
            report.result = [*kept, *(_module(collector, file) for file in files)]
    return report


def _module(parent: pytest.Collector, file: Path) -> pytest.Module:
    module: pytest.Module = pytest.Module.from_parent(
        parent, path=file, name=file.name, nodeid=f"checks/{file.name}"
    )
    return module
