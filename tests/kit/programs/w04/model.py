from linked import LinkedList


class Group:
    """A row, a column or a box."""

    def __init__(self):
        self.members = LinkedList()

    def count(self, digit):
        """How many members hold digit."""
        total = 0
        for cell in self.members:
            if cell.value == digit:
                total += 1
        return total


class Cell:
    """A square which knows its three groups."""

    def __init__(self, value, row, column, box):
        self.value = value
        self.groups = (row, column, box)
        for group in self.groups:
            group.members.append(self)

    def candidates(self):
        """Linked list of digits that none of my groups hold."""
        found = LinkedList()
        for digit in range(1, 10):
            if all(group.count(digit) == 0 for group in self.groups):
                found.append(digit)
        return found

    def is_broken(self):
        """Too big, or repeated?"""
        if self.value == 0:
            return False
        return self.value > 9 or any(g.count(self.value) > 1 for g in self.groups)


class Board:
    """All the cells, wired to their groups."""

    def __init__(self, filename):
        self.rows = [Group() for _ in range(9)]
        columns = [Group() for _ in range(9)]
        boxes = [Group() for _ in range(9)]
        self.cells = LinkedList()
        with open(filename) as handle:
            for r, line in enumerate(handle):
                for c, word in enumerate(line.split()):
                    box = boxes[3 * (r // 3) + c // 3]
                    self.cells.append(Cell(int(word), self.rows[r], columns[c], box))

    def is_valid(self):
        """No cell breaks a rule."""
        return not any(cell.is_broken() for cell in self.cells)

    def next_empty(self):
        """First open cell or None."""
        for cell in self.cells:
            if cell.value == 0:
                return cell
        return None

    def show(self):
        """Print it."""
        for row in self.rows:
            print(*(cell.value for cell in row.members))
