"""Writing the replay page."""

import html
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from labkit.errors import KitError
from labkit.pages import build_page
from labkit.text import write_text

MAX_STEPS = 200_000
CUT_OFF = f"Recording stopped after {MAX_STEPS:,} steps. The search was not finished."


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


def write_page(replay: Replay, path: Path) -> None:
    """Write the page. Raises KitError unless the name is a page's, lest it replace other work."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise KitError(f"{path}: the page's name must end in .html")
    write_text(path, page_html(replay))


def page_html(replay: Replay) -> str:
    """Return the page."""
    # With no "<" left in it, no text in the data can close the script element that holds it.
    data = json.dumps(asdict(replay), separators=(",", ":")).replace("<", "\\u003c")
    template = Path(__file__).with_name("player.html")
    return build_page(template, title=html.escape(replay.title), data=data)
