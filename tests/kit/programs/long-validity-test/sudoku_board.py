"""The board. Blanks are None."""
from treeset import TreeSet


class SudokuBoard:
    """Stores the entries."""

    def __init__(self):
        self._entries = [[None] * 9 for _ in range(9)]

    def get_entry(self, row, col):
        return self._entries[row][col]

    def set_entry(self, row, col, entry):
        self._entries[row][col] = entry

    def read(self, path):
        """Load a puzzle file."""
        with open(path) as puzzle_file:
            for row in range(9):
                for col, text in enumerate(puzzle_file.readline().split()):
                    if text != "0":
                        self.set_entry(row, col, int(text))

    def neighbours(self, row, col):
        """The set of entries in the other cells of the row, column and box."""
        result = TreeSet()
        for r in range(9):
            for c in range(9):
                if (r, c) == (row, col) or self.get_entry(r, c) is None:
                    continue
                same_box = r // 3 == row // 3 and c // 3 == col // 3
                if r == row or c == col or same_box:
                    result.add(self.get_entry(r, c))
        return result

    def to_text(self):
        """Nine lines."""
        text = ""
        for row in range(9):
            for col in range(9):
                text += " " + str(self.get_entry(row, col))
            text += "\n"
        return text
