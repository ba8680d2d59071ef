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


class _Units:
    """The nine rows, the nine columns or the nine boxes."""

    def __init__(self, near: int, far: int, heads: int, shape: int) -> None:
        """A unit is three triads that lie `far` apart, each of three cells `near` apart."""
        self.near, self.far, self.heads, self.shape = near, far, heads, shape

    def alone(self, once: int, twice: int) -> int:
        """Return, over each unit, the digits with one place in it, or -1 if a digit has none.

        Takes the digits that each triad holds at all, and those that it holds twice.
        """
        far, farther, heads = self.far, 2 * self.far, self.heads
        second, third = once >> far, once >> farther
        either = once | second
        if (either | third) & heads != heads:
            return -1
        twice |= twice >> far | twice >> farther | once & second | either & third
        return (heads ^ (heads & twice)) * self.shape

    def scarce(self, grid: int, most: int) -> int:
        """Return, over each unit, the digits with at most two, or three, places in it."""
        once = twice = thrice = more = 0
        for cell in range(9):
            here = grid >> (cell % 3 * self.near + cell // 3 * self.far)
            more |= thrice & here
            thrice |= twice & here
            twice |= once & here
            once |= here
        return (self.heads & ~(thrice if most == 2 else more)) * self.shape


class _Trios:
    """The flat or the tall triads, grouped in threes: by their line, or by their box."""

    def __init__(self, step: int, heads: int, shape: int) -> None:
        """The three triads of a group lie `step` apart."""
        self.step, self.heads, self.shape = step, heads, shape

    def only_here(self, triads: int) -> int:
        """Return each triad's digits that the other two of its group do not have."""
        second, third = triads >> self.step, triads >> 2 * self.step
        twice = triads & second | (triads | second) & third
        return triads & (self.heads ^ (self.heads & twice)) * self.shape

    def elsewhere(self, triads: int) -> int:
        """Return each triad's digits in the other two triads of its group."""
        folded = triads | triads >> self.step | triads >> 2 * self.step
        return (folded & self.heads) * self.shape ^ triads


class BitGrid:
    """The candidates that are left in a puzzle, and the deductions that remove more."""

    __slots__ = ("candidates", "settled")

    _ROWS = _Units(ACROSS, STACK, ROW_HEADS, ROW)
    _COLUMNS = _Units(DOWN, BAND, COLUMN_HEADS, COLUMN)
    _BOXES = _Units(ACROSS, DOWN, BOX_HEADS, BOX)
    _FLATS_BY_ROW = _Trios(STACK, ROW_HEADS, FLATS_OF_ROW)
    _FLATS_BY_BOX = _Trios(DOWN, BOX_HEADS, TALL)
    _TALLS_BY_COLUMN = _Trios(BAND, COLUMN_HEADS, TALLS_OF_COLUMN)
    _TALLS_BY_BOX = _Trios(ACROSS, BOX_HEADS, FLAT)

    def __init__(self, candidates: int, settled: int = 0) -> None:
        """Make a grid from its bits. `encode` gives those of a puzzle."""
        self.candidates = candidates
        """A bit for each digit that may still go in each cell. 0 after a contradiction."""
        self.settled = settled
        """The lone candidates that are struck from their peers: all of them, once solved."""

    def fill_singles(self) -> None:
        """Apply naked and hidden singles until neither helps. A contradiction empties the grid."""
        grid, settled = self.candidates, self.settled
        self.candidates = self.settled = 0
        # A cell with no candidate would borrow from its guard.
        while (lowered := (grid | GUARDS) - ONES) & GUARDS == GUARDS:
            singles = grid ^ (grid & _cells_of(grid & lowered))
            if new := singles ^ settled:
                grid = grid ^ (grid & self._over_units(new)) | new
                settled = singles
                continue
            alone = self._alone_in_a_unit(grid)
            hidden = alone & (grid ^ settled)
            if alone < 0 or _without_lowest(hidden):  # the second: two digits need the same cell
                return
            if not hidden:
                self.candidates, self.settled = grid, settled
                return
            grid = grid ^ (grid & _cells_of(hidden)) | hidden

    def locked_out(self) -> int:
        """Return the candidates that go because a digit is locked into one triad of a unit."""
        grid = self.candidates
        flats = (grid | grid >> ACROSS | grid >> 2 * ACROSS) & FLAT_HEADS
        talls = (grid | grid >> DOWN | grid >> 2 * DOWN) & TALL_HEADS
        return grid & (
            self._triads_out(flats, self._FLATS_BY_ROW, self._FLATS_BY_BOX) * FLAT
            | self._triads_out(talls, self._TALLS_BY_COLUMN, self._TALLS_BY_BOX) * TALL
        )

    def in_two_candidate_cells(self) -> int:
        """Return the unsettled candidates of the cells that have exactly two."""
        grid = self.candidates ^ self.settled
        rest = _without_lowest(grid)
        return grid & (_cells_of(rest) ^ _cells_of(_without_lowest(rest)))

    def with_few_places(self, most: int) -> int:
        """Return the unsettled candidates whose digit has at most so many places in some unit."""
        grid, few = self.candidates ^ self.settled, 0
        for units in (self._ROWS, self._COLUMNS, self._BOXES):
            few |= units.scarce(grid, most)
        return grid & few

    def _over_units(self, candidates: int) -> int:
        """Return each candidate's digit in every cell of its row, column and box."""
        flats = candidates | candidates >> ACROSS | candidates >> 2 * ACROSS
        talls = candidates | candidates >> DOWN | candidates >> 2 * DOWN
        return (
            ((flats | flats >> STACK | flats >> 2 * STACK) & ROW_HEADS) * ROW
            | ((flats | flats >> DOWN | flats >> 2 * DOWN) & BOX_HEADS) * BOX
            | ((talls | talls >> BAND | talls >> 2 * BAND) & COLUMN_HEADS) * COLUMN
        )

    def _alone_in_a_unit(self, grid: int) -> int:
        """Return, over each unit, the digits with one place in it. Negative if a digit has none."""
        flats, flats_twice = self._fold(grid, ACROSS)
        talls, talls_twice = self._fold(grid, DOWN)
        return (
            self._ROWS.alone(flats, flats_twice)
            | self._BOXES.alone(flats, flats_twice)
            | self._COLUMNS.alone(talls, talls_twice)
        )

    def _fold(self, grid: int, step: int) -> tuple[int, int]:
        """Join three cells, `step` apart. Returns the digits seen at all, and those seen twice."""
        second, third = grid >> step, grid >> 2 * step
        either = grid | second
        return either | third, grid & second | either & third

    def _triads_out(self, triads: int, lines: _Trios, boxes: _Trios) -> int:
        """Return the triads' digits that are needed by another triad of their line or box."""
        only_in_line, only_in_box = lines.only_here(triads), boxes.only_here(triads)
        both = only_in_line & only_in_box
        out = 0
        if pointing := only_in_box ^ both:
            out |= lines.elsewhere(pointing)
        if claiming := only_in_line ^ both:
            out |= boxes.elsewhere(claiming)
        return out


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
