from bag import Bag


class Rule:
    """Parent class. Children supply members()."""

    def __init__(self, numbers):
        self.numbers = numbers

    def allows(self, r, c, d):
        """d is not in the group yet."""
        return self.members(r, c).how_many(d) == 0

    def repeated(self, r, c):
        """The cell's value is in the group twice."""
        value = self.numbers[r][c]
        return value != 0 and self.members(r, c).how_many(value) > 1


class RowRule(Rule):
    """Across."""

    def members(self, r, c):
        bag = Bag()
        for k in range(9):
            bag.put(self.numbers[r][k])
        return bag


class ColumnRule(Rule):
    """Down."""

    def members(self, r, c):
        bag = Bag()
        for k in range(9):
            bag.put(self.numbers[k][c])
        return bag


class BoxRule(Rule):
    """3x3."""

    def members(self, r, c):
        bag = Bag()
        for dr in range(3):
            for dc in range(3):
                bag.put(self.numbers[r // 3 * 3 + dr][c // 3 * 3 + dc])
        return bag
