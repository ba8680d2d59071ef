"""Writing the replay page."""

import html
from dataclasses import dataclass, field
from pathlib import Path

from labkit.diagnosis.finding import Finding
from labkit.errors import KitError
from labkit.lab import Lab, find_lab, labs
from labkit.pages import build_page, script_json
from labkit.replay.drawing import look, puzzle_data
from labkit.replay.packing import Code
from labkit.text import write_text

MAX_STEPS = Lab.replay_steps
SHOWN_OF_A_FINDING = ("kind", "evidence", "places", "step", "call", "cells")


@dataclass(frozen=True)
class Algorithm:
    """A lab's algorithm in words, which a page can show in the place of code."""

    steps: list[str]
    current: list[int]  # the number of the step to mark: at the start, and after each write


@dataclass(frozen=True)
class Replay:
    """All that the page shows. It has either `writes`, for a search, or `reasons`."""

    title: str
    subtitle: str
    symbols: str  # what a cell can hold; the first is empty
    start: str  # the cells in row-major order
    ending: str
    tone: str  # of the ending: "good", "bad" or "plain"
    writes: list[int] = field(default_factory=list)  # cell * len(symbols) + symbol
    reasons: list[dict[str, object]] | None = None
    ending_cells: list[int] = field(default_factory=list)
    output: str = ""
    lab: str = ""  # by default, the one that has these symbols
    first: int | None = None  # the number of the first row and column, if not the lab's own
    finding: Finding | None = None
    code: Code | None = None
    algorithm: Algorithm | None = None

    @property
    def opens_at(self) -> int:
        """The step of the finding, or the last of a search that ended badly, or else 0."""
        if self.finding:
            return self.finding.step
        return len(self.writes) if self.tone == "bad" else 0


def write_page(replay: Replay, path: Path) -> None:
    """Write the page. Raises KitError."""
    write_html(page_html(replay), path)


def write_html(page: str, path: Path) -> None:
    """Write a page. Raises KitError unless the name is a page's, lest it replace other work."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise KitError(f"{path}: the page's name must end in .html")
    write_text(path, page)


def page_html(replay: Replay) -> str:
    """Return the page."""
    lab, finding = _lab_of(replay), replay.finding
    data = vars(replay) | {
        "puzzle": puzzle_data(lab, replay.start, replay.first),
        "finding": finding and {name: getattr(finding, name) for name in SHOWN_OF_A_FINDING},
        "opens_at": replay.opens_at,
    }
    template, title = Path(__file__).with_name("player.html"), html.escape(replay.title)
    return build_page(template, title=title, look=look(lab), data=script_json(data))


def _lab_of(replay: Replay) -> Lab:
    alike = (lab.name for lab in labs().values() if lab.symbols == replay.symbols)
    return find_lab(replay.lab or next(alike, f"with the symbols {replay.symbols}"))
