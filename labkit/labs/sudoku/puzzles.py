"""The rules of Sudoku, its puzzle files, and the small puzzles that a search is watched on."""

import re
from collections.abc import Sequence
from pathlib import Path

from labkit.diagnosis.rules import Breach, Rule, Rules, Unit, rows_and_columns
from labkit.errors import KitError
from labkit.text import counted, decode

SYMBOLS = "0123456789"
_CORNERS = [box // 3 * 27 + box % 3 * 3 for box in range(9)]
_BOXES = tuple(
    Unit("box", number, tuple(corner + cell // 3 * 9 + cell % 3 for cell in range(9)))
    for number, corner in enumerate(_CORNERS, start=1)
)
_TWICE = Rule("twice", r"([1-9]).*\1", "holds {} twice")
RULES = Rules(9, SYMBOLS, (*rows_and_columns(9, first=1), *_BOXES), (_TWICE,), 1, 3)

# Every departure from the lab's search shows on this puzzle. Its first open cell has three
# candidates, of which only the middle one is right, while later cells have just one. Rows, columns
# and boxes each put its open cells in another order, and it has two solutions.
PROBE = "070946002060278435420003796201067084005421067647839251312694578984715623756382140"
PROBE_ANSWER = "573946812169278435428153796231567984895421367647839251312694578984715623756382149"
# For each place in a row, a column and a box, a digit is somewhere ruled out by that place alone.
# There is no solution, so a search meets all of them in any order of digits, in 18 placements.
EVERY_PLACE = "590400871000800030307510024100720000045080900806005340000097003003060050400001000"
# Each row, column and box has an open cell, and each open cell has one candidate.
FORCED = "021894763496013528873256901312578094754960832960342175107489256649105387285637410"
FORCED_ANSWER = "521894763496713528873256941312578694754961832968342175137489256649125387285637419"
# Digits must be taken back here, whether they are tried upward or downward.
WINDING = "271548603305900070900317000834075910529031786617209534000004300002860145453102007"
WINDING_ANSWER = "271548693385926471946317258834675912529431786617289534168754329792863145453192867"
# No digit is repeated here, but the first cell has no candidate.
DEAD_END = "073946812569278430428153796231067984890421367647839251312694578984715623756382149"
# Likewise, but two cells can be filled before the one that has none.
LATER_DEAD_END = "073946812169208435428153706231567984895421367647839251312694578984715623756382190"


def with_digit(cells: str, cell: int, digit: str) -> str:
    """Return a grid with one cell changed."""
    return cells[:cell] + digit + cells[cell + 1 :]


def holder(cells: Sequence[str], cell: int, digit: str) -> tuple[Unit, int] | None:
    """Return a unit through a cell in which another cell holds this digit, and that cell."""
    for unit in RULES.units_of[cell]:
        for other in unit.cells:
            if other != cell and cells[other] == digit:
                return unit, other
    return None


def file_text(values: Sequence[str]) -> str:
    """Return 81 values as the lab's file holds them."""
    return "".join(" ".join(values[start : start + 9]) + "\n" for start in range(0, 81, 9))


def read_plain(path: Path) -> str:
    """Return the 81 digits of a file in the lab's format, or near it. Raises KitError.

    The model answer reads far more, but no handout has it.
    """
    try:
        lines = decode(path.read_bytes()).splitlines()
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}") from None
    cells = ""
    for number, line in enumerate(lines, start=1):
        if re.search(r"[^\W\d_]|^\s*#", line) or not re.search(r"[\d._]", line):
            continue  # a title, a rule or an empty line
        values = re.findall(r"-?[0-9]+|[._]", line)
        if len(values) != 9:
            values = re.findall(r"[0-9._]", line)
        if values == ["9"] and not cells:
            continue  # the size
        if len(values) not in (9, 81):
            found = counted(len(values), "cell")
            raise KitError(f"{path}, line {number}: this row has {found}, but a Sudoku is 9 wide")
        if wrong := [value for value in values if len(value) > 1]:
            raise KitError(f"{path}, line {number}: {wrong[0]} is not a digit from 0 to 9")
        cells += re.sub("[._]", "0", "".join(values))
    if len(cells) != 81:
        raise KitError(f"{path} has {counted(len(cells) // 9, 'row')}, but a Sudoku has 9")
    if repeat := first_repeat(cells):
        raise KitError(f"invalid: {repeat.unit} of {path} {repeat.words}")
    return cells


def thinned(values: Sequence[str]) -> list[str]:
    """Return an invalid puzzle without most of its givens, so that testing it takes few steps.

    The unit at fault is kept. The first open cell is left no candidate, so a search ends at once.
    """
    too_big = [cell for cell, value in enumerate(values) if len(value) > 1]
    repeat = first_repeat(values)
    unit = repeat.unit if repeat and not too_big else RULES.units_of[too_big[0]][0]
    thin = [value if cell in unit.cells else "0" for cell, value in enumerate(values)]
    first = thin.index("0")
    peers = [cell for around in RULES.units_of[first] for cell in around.cells]
    spare = [cell for cell in peers if cell != first and cell not in unit.cells]
    for digit in SYMBOLS[1:]:
        for cell in spare:
            if thin[cell] == "0" and not (holder(thin, first, digit) or holder(thin, cell, digit)):
                thin[cell] = digit
    return thin


def first_repeat(values: Sequence[str]) -> Breach | None:
    """Return the first unit that holds a digit twice, rows before columns before boxes."""
    cells = [value if len(value) == 1 else "0" for value in values]
    return next((breach for unit in RULES.units for breach in RULES.breaches(unit, cells)), None)
