"""What can be deduced about one row or column, at each level of difficulty.

Each `fill_*` function takes a line such as "BB-B--" and returns it with the cells that its
rules force, or None if the line cannot be completed.
"""

from collections.abc import Callable
from functools import lru_cache

Fill = Callable[[str], str | None]
OTHER = {"B": "W", "W": "B"}


@lru_cache(maxsize=1 << 16)
def is_broken(line: str) -> bool:
    """Return whether a line has three alike side by side, or more than half of one color."""
    half = len(line) // 2
    return "BBB" in line or "WWW" in line or line.count("B") > half or line.count("W") > half


@lru_cache(maxsize=1 << 16)
def fill_easy(line: str) -> str | None:
    """Fill cells next to a pair, between two alike, and where one color has its half."""
    half = len(line) // 2
    while True:
        filled = line.replace("BB-", "BBW").replace("-BB", "WBB").replace("B-B", "BWB")
        filled = filled.replace("WW-", "WWB").replace("-WW", "BWW").replace("W-W", "WBW")
        if filled.count("B") == half:
            filled = filled.replace("-", "W")
        elif filled.count("W") == half:
            filled = filled.replace("-", "B")
        if filled == line:
            return None if is_broken(line) else line
        line = filled


def last_one_stretch(line: str, color: str) -> tuple[range, range] | None:
    """If a color has one cell left and a stretch needs it, return the stretch and its places.

    Every three cells in a row need that color, so it goes where all such threes overlap.
    """
    if line.count(color) != len(line) // 2 - 1:
        return None
    starts = [start for start in range(len(line) - 2) if color not in line[start : start + 3]]
    if not starts:
        return None
    first = starts[0]
    last = max(start for start in starts if start <= first + 2)
    return range(first, last + 3), range(last, first + 3)


@lru_cache(maxsize=1 << 16)
def fill_medium(line: str) -> str | None:
    """Fill by the easy rules, and around the stretch that needs a color's last cell."""
    before = fill_easy(line)
    if before is None:
        return None
    filled = before
    for color in "BW":
        if found := last_one_stretch(filled, color):
            _, places = found
            filled = "".join(
                OTHER[color] if cell == "-" and index not in places else cell
                for index, cell in enumerate(filled)
            )
    return before if filled == before else fill_medium(filled)


@lru_cache(maxsize=1 << 16)
def fill_hard(line: str) -> str | None:
    """Fill every cell on which all completions of the line agree.

    A set of blue counts is an integer with one bit for each count. Going right, four such
    sets say how many blues the cells so far can hold, if they end in one blue, two blues,
    one white or two whites. Going left, four more say how many the cells before must hold.
    A color is possible in a cell if some count is in both, with no three alike at the join.
    """
    reachable = []
    blue1 = blue2 = white1 = white2 = 0
    after_blue = after_white = 1
    for cell in line:
        blue1, blue2 = (0, 0) if cell == "W" else (after_white << 1, blue1 << 1)
        white1, white2 = (0, 0) if cell == "B" else (after_blue, white1)
        after_blue, after_white = blue1 | blue2, white1 | white2
        reachable.append((blue1, after_blue, white1, after_white))

    cells = ""
    blue1 = white1 = 0
    before_blue = before_white = 1 << len(line) // 2
    for cell in reversed(line):
        one_blue, any_blue, one_white, any_white = reachable.pop()
        can_be_blue = any_blue & before_white or one_blue & blue1
        can_be_white = any_white & before_blue or one_white & white1
        if not (can_be_blue or can_be_white):
            return None
        cells = ("W" if not can_be_blue else "-" if can_be_white else "B") + cells
        blue1, blue2 = (0, 0) if cell == "W" else (before_white >> 1, blue1 >> 1)
        white1, white2 = (0, 0) if cell == "B" else (before_blue, white1)
        before_blue, before_white = blue1 | blue2, white1 | white2
    return cells
