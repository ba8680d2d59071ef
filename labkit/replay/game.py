"""Writing a puzzle to be played by hand. It carries stored steps, and no solver."""

import html
from dataclasses import dataclass
from pathlib import Path

from labkit.lab import find_lab
from labkit.pages import build_page, script_json
from labkit.replay.drawing import look, puzzle_data


@dataclass(frozen=True)
class Game:
    """A puzzle, and all that its hints are looked up in."""

    lab: str
    title: str
    task: str  # the rules, in a sentence
    start: str  # the cells in row-major order
    first: int  # the number of the first row and column
    reasons: list[dict[str, object]]  # as in a Replay, each with the index of its unit as `line`
    forced: str  # the cells that can hold only one symbol; the rest are empty
    ending: str  # the hint after the last reason
    ending_cells: list[int]  # those that cannot be filled, if the reasons end in a contradiction


def game_html(game: Game) -> str:
    """Return the game as a part of a page that has page.css. A page can hold one."""
    lab = find_lab(game.lab)
    data = vars(game) | {"puzzle": puzzle_data(lab, game.start, game.first)}
    return build_page(Path(__file__).with_name("game.html"), look=look(lab), data=script_json(data))


def play_html(game: Game) -> str:
    """Return the game as a page of its own."""
    title, task = html.escape(game.title), html.escape(game.task)
    template = Path(__file__).with_name("play.html")
    return build_page(template, title=title, task=task, game=game_html(game))
