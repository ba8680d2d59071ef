"""The grid and its rules."""

from hashset import HashSet

SIZE = 9
BOX = 3


class Grid:
    """Nine rows of nine cells; None is an open cell."""

    def __init__(self, rows) -> None:
        self._rows = rows

    @classmethod
    def from_file(cls, path: str) -> "Grid":
        """Read a puzzle file."""
        with open(path, encoding="utf-8") as file:
            return cls([[int(w) or None for w in line.split()] for line in file if line.strip()])

    def __getitem__(self, at):
        return self._rows[at[0]][at[1]]

    def __setitem__(self, at, value) -> None:
        self._rows[at[0]][at[1]] = value

    def units(self, at):
        """Yield the row, the column and the box of a cell."""
        r, c = at
        yield self._rows[r]
        yield tuple(row[c] for row in self._rows)
        r0, c0 = r // BOX * BOX, c // BOX * BOX
        yield tuple(self._rows[r0 + i][c0 + j] for i in range(BOX) for j in range(BOX))

    def positions(self):
        """Yield every cell in reading order."""
        for k in range(SIZE * SIZE):
            yield k % SIZE, k // SIZE

    def is_consistent(self) -> bool:
        """No value is too big, and none is repeated."""
        for at in self.positions():
            for unit in self.units(at):
                seen = HashSet()
                for value in unit:
                    if value is not None and (value > SIZE or not seen.add(value)):
                        return False
        return True

    def __str__(self) -> str:
        return "\n".join(" ".join(map(str, row)) for row in self._rows)
