class CharSet:
    # A set of characters, backed by a string.
    def __init__(self, chars=""):
        self.chars = chars

    def include(self, ch):
        # Add ch once.
        if ch not in self.chars:
            self.chars += ch

    def without(self, other):
        # Set difference.
        rest = CharSet()
        for ch in self.chars:
            if ch not in other.chars:
                rest.include(ch)
        return rest

    def size(self):
        return len(self.chars)


class House:
    # A row, a column or a box: nine indexes into the cells.
    def __init__(self, places):
        self.places = places

    def collect(self, cells, into):
        # Add my digits to a set.
        for p in self.places:
            if cells[p] != "0":
                into.include(cells[p])

    def has_repeat(self, cells):
        # Fewer different digits than filled cells means a repeat.
        distinct = CharSet()
        self.collect(cells, distinct)
        filled = sum(1 for p in self.places if cells[p] != "0")
        return distinct.size() < filled


class Town:
    # The cells and their 27 houses.
    def __init__(self, cells):
        self.cells = cells
        self.houses = [None] * 27
        for n in range(9):
            corner = n // 3 * 27 + n % 3 * 3
            self.houses[n] = House([n * 9 + k for k in range(9)])
            self.houses[9 + n] = House([k * 9 + n for k in range(9)])
            self.houses[18 + n] = House([corner + k // 3 * 9 + k % 3 for k in range(9)])

    def broken(self):
        # Is the input against the rules?
        if any(int(cell) > 9 for cell in self.cells):
            return True
        return any(house.has_repeat(self.cells) for house in self.houses)

    def possible(self, place):
        # Candidates of one cell.
        held = CharSet()
        for house in self.houses:
            if place in house.places:
                house.collect(self.cells, held)
        return CharSet("987654321").without(held)


class Planner:
    # The search.
    def complete(self, town):
        if "0" not in town.cells:
            return True
        place = town.cells.index("0")
        for ch in town.possible(place).chars:
            town.cells[place] = ch
            if self.complete(town):
                return True
        town.cells[place] = 0
        return False


class Shell:
    # Input and output.
    def report(self, town):
        if Planner().complete(town):
            for start in range(0, 81, 9):
                print(" ".join(town.cells[start:start + 9]))
        else:
            print("This one has no solution")

    def start(self):
        with open(input("Sudoku to solve: ")) as file:
            town = Town(file.read().split())
        if town.broken():
            print("The file is invalid")
            self.start()
            return
        self.report(town)
        if input("Go on? ") in ("Y", "y", "yes"):
            self.start()


Shell().start()
