from tree import TreeSet


class Field:
    """9x9 numbers"""
    def __init__(self):
        self.nums = [[0] * 9 for _ in range(9)]

    def parse(self, path):
        """read a file"""
        with open(path) as stream:
            for index, item in enumerate(stream.read().split()):
                self.nums[index // 9][index % 9] = int(item)

    def collect(self, into, r1, r2, c1, c2):
        """adds a rectangle to a set, returns how many were in it already"""
        repeats = 0
        for r in range(r1, r2):
            for c in range(c1, c2):
                value = self.nums[r][c]
                if value != 0:
                    if into.member(value):
                        repeats += 1
                    into.add(value)
        return repeats

    def blocked(self, r, c):
        """digits that cant go here"""
        digits = TreeSet()
        self.collect(digits, r, r + 1, 0, 9)
        self.collect(digits, 0, 9, c, c + 1)
        self.collect(digits, r - r % 3, r - r % 3 + 3, c - c % 3, c - c % 3 + 3)
        return digits

    def consistent(self):
        """no repeats, nothing over 9"""
        bad = 0
        for k in range(9):
            if max(self.nums[k]) > 9:
                bad += 1
            bad += self.collect(TreeSet(), k, k + 1, 0, 9)
            bad += self.collect(TreeSet(), 0, 9, k, k + 1)
        for r in range(0, 6, 3):
            for c in range(0, 6, 3):
                bad += self.collect(TreeSet(), r, r + 3, c, c + 3)
        return bad == 0
