"""Deductions made for the whole grid at once, on the bits of one integer. For `FastSolver`.

A grid's 729 candidates are one integer. Each cell has ten bits, and cell 0 the lowest ten:

    ... |    cell 1           |    cell 0           |
    ... | g 9 8 7 6 5 4 3 2 1 | g 9 8 7 6 5 4 3 2 1 |

A digit's bit is 1 while that digit may go in the cell. The guard bit g is 0 in a grid. It
catches carries and borrows, so one addition or subtraction works on all cells side by side.

Shifting right by ACROSS or DOWN lays every cell over its neighbor. A few such shifts *fold*
each unit into its first cell, its *head*. Multiplying a head by the unit's *shape* copies it
back to all the unit's cells. Folding goes by *triads*: the three cells that a box shares with
a row (a flat triad) or with a column (a tall triad).
"""

ACROSS = 10
DOWN = 90
STACK = 3 * ACROSS
BAND = 3 * DOWN
DIGITS = 0b111111111


def _shape(rows: range, columns: range) -> int:
    """Return the lowest bit of each cell that is in one of the rows and one of the columns."""
    return sum(1 << (row * DOWN + column * ACROSS) for row in rows for column in columns)


ONES = _shape(range(9), range(9))
EVERY = ONES * DIGITS
GUARDS = ONES << 9

ROW = _shape(range(1), range(9))
COLUMN = _shape(range(9), range(1))
BOX = _shape(range(3), range(3))
FLAT = _shape(range(1), range(3))
TALL = _shape(range(3), range(1))
FLATS_OF_ROW = _shape(range(1), range(0, 9, 3))
TALLS_OF_COLUMN = _shape(range(0, 9, 3), range(1))

ROW_HEADS = COLUMN * DIGITS
COLUMN_HEADS = ROW * DIGITS
BOX_HEADS = _shape(range(0, 9, 3), range(0, 9, 3)) * DIGITS
FLAT_HEADS = _shape(range(9), range(0, 9, 3)) * DIGITS
TALL_HEADS = _shape(range(0, 9, 3), range(9)) * DIGITS
EVEN_CELLS = sum(DIGITS << (cell * ACROSS) for cell in range(0, 81, 2))

# Two base-32 digits make one cell. These tables give them for the characters "." to "9".
_LOW_HALF = " " * ord(".") + "v v1248g0000"
_HIGH_HALF = " " * ord(".") + "f f000001248"


def encode(digits: str) -> int:
    """Return the grid for 81 digits, in which an open cell (0 or a dot) has every candidate."""
    backward = digits[::-1]
    low = int("0".join(backward.translate(_LOW_HALF)), 32)
    high = int("0".join(backward.translate(_HIGH_HALF)), 32)
    return high << 5 | low


def decode(grid: int) -> str:
    """Return the 81 digits of a solved grid."""
    values = 0
    for place, digits in enumerate((0b101010101, 0b001100110, 0b001111000, 0b110000000)):
        values |= (_cells_of(grid & ONES * digits) & ONES) << place  # the digits with this bit
    # Two cells are five hexadecimal places: three zeros, and the two digits once packed.
    packed = values & EVEN_CELLS | (values >> ACROSS & EVEN_CELLS) << 4
    return f"{packed:x}".replace("0", "")[::-1]


def find_singles(grid: int, settled: int) -> tuple[int, int]:
    """Apply naked and hidden singles until neither helps. Returns the new grid and `settled`.

    `settled` holds the lone candidates that are already struck from their peers, so the two
    are equal when the grid is solved. After a contradiction both are 0.
    """
    while True:
        lowered = (grid | GUARDS) - ONES
        if lowered & GUARDS != GUARDS:  # a cell with no candidate borrowed from its guard
            return 0, 0
        singles = grid ^ (grid & _cells_of(grid & lowered))
        if new := singles ^ settled:
            grid = grid ^ (grid & _units_of(new)) | new
            settled = singles
            continue
        alone = _alone_in_a_unit(grid)
        hidden = alone & (grid ^ settled)
        if alone < 0 or _without_lowest(hidden):  # the second: two digits need the same cell
            return 0, 0
        if not hidden:
            return grid, settled
        grid = grid ^ (grid & _cells_of(hidden)) | hidden


def locked_out(grid: int) -> int:
    """Return the candidates that go because a digit is locked into one triad of a unit."""
    flats = (grid | grid >> ACROSS | grid >> 2 * ACROSS) & FLAT_HEADS
    talls = (grid | grid >> DOWN | grid >> 2 * DOWN) & TALL_HEADS
    return grid & (
        _triads_out(flats, STACK, ROW_HEADS, FLATS_OF_ROW, DOWN, TALL) * FLAT
        | _triads_out(talls, BAND, COLUMN_HEADS, TALLS_OF_COLUMN, ACROSS, FLAT) * TALL
    )


def in_two_candidate_cells(grid: int) -> int:
    """Return the candidates of the cells that have exactly two."""
    rest = _without_lowest(grid)
    return grid & (_cells_of(rest) ^ _cells_of(_without_lowest(rest)))


def with_few_places(grid: int, most: int) -> int:
    """Return the candidates whose digit has at most so many places in one of their units."""
    few = 0
    for near, far, heads, shape in (
        (ACROSS, STACK, ROW_HEADS, ROW),
        (DOWN, BAND, COLUMN_HEADS, COLUMN),
        (ACROSS, DOWN, BOX_HEADS, BOX),
    ):
        twice = once = thrice = more = 0
        for cell in range(9):
            here = grid >> (cell % 3 * near + cell // 3 * far)
            more |= thrice & here
            thrice |= twice & here
            twice |= once & here
            once |= here
        few |= (heads & ~(thrice if most == 2 else more)) * shape
    return grid & few


def units_of_cell(cell: int) -> int:
    """Return the lowest bit of each cell that shares a unit with this one, counted from 0."""
    row, column = divmod(cell, 9)
    return (
        ROW << row * DOWN | COLUMN << column * ACROSS | BOX << row // 3 * BAND + column // 3 * STACK
    )


def _cells_of(candidates: int) -> int:
    """Return all nine digits of each cell that holds one of the candidates."""
    carried = (candidates + EVERY) & GUARDS
    return carried - (carried >> 9)


def _without_lowest(candidates: int) -> int:
    """Return the candidates, less the lowest one of each cell."""
    return candidates & ((candidates | GUARDS) - ONES)


def _units_of(candidates: int) -> int:
    """Return each candidate's digit in every cell of its row, column and box."""
    flats = candidates | candidates >> ACROSS | candidates >> 2 * ACROSS
    talls = candidates | candidates >> DOWN | candidates >> 2 * DOWN
    return (
        ((flats | flats >> STACK | flats >> 2 * STACK) & ROW_HEADS) * ROW
        | ((flats | flats >> DOWN | flats >> 2 * DOWN) & BOX_HEADS) * BOX
        | ((talls | talls >> BAND | talls >> 2 * BAND) & COLUMN_HEADS) * COLUMN
    )


def _fold(once: int, twice: int, step: int) -> tuple[int, int]:
    """Join three places, `step` apart. Takes and returns the digits seen at all, and twice."""
    second, third = once >> step, once >> 2 * step
    either = once | second
    if twice:
        twice |= twice >> step | twice >> 2 * step
    return either | third, twice | once & second | either & third


def _alone_in_a_unit(grid: int) -> int:
    """Return, over each unit, the digits with one place in it, or -1 if a digit has none."""
    flats, flats_twice = _fold(grid, 0, ACROSS)
    talls, talls_twice = _fold(grid, 0, DOWN)
    alone = 0
    for (once, twice), heads, shape in (
        (_fold(flats, flats_twice, STACK), ROW_HEADS, ROW),
        (_fold(flats, flats_twice, DOWN), BOX_HEADS, BOX),
        (_fold(talls, talls_twice, BAND), COLUMN_HEADS, COLUMN),
    ):
        if once & heads != heads:
            return -1
        alone |= (heads ^ (heads & twice)) * shape
    return alone


def _triads_out(
    triads: int, line_step: int, line_heads: int, line_shape: int, box_step: int, box_shape: int
) -> int:
    """Return the triads' digits that are needed by another triad of their line or box."""
    _, twice = _fold(triads, 0, line_step)
    only_in_line = triads & (line_heads ^ (line_heads & twice)) * line_shape
    _, twice = _fold(triads, 0, box_step)
    only_in_box = triads & (BOX_HEADS ^ (BOX_HEADS & twice)) * box_shape
    out = 0
    if pointing := only_in_box & ~only_in_line:
        out |= (_fold(pointing, 0, line_step)[0] & line_heads) * line_shape ^ pointing
    if claiming := only_in_line & ~only_in_box:
        out |= (_fold(claiming, 0, box_step)[0] & BOX_HEADS) * box_shape ^ claiming
    return out
