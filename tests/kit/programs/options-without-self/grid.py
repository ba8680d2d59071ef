from mylist import MyList


class Grid:
    """The 81 numbers."""

    def __init__(self, path):
        self.nums = [[0] * 9 for _ in range(9)]
        with open(path) as f:
            for r in range(9):
                words = f.readline().split()
                for c in range(9):
                    self.nums[r][c] = int(words[c])

    def neighbours(self, row, col):
        """Numbers in the other cells of the row, column and box."""
        found = MyList()
        for i in range(9):
            if i != col:
                found.append(self.nums[row][i])
            if i != row:
                found.append(self.nums[i][col])
        top = row - row % 3
        left = col - col % 3
        for r in range(top, top + 3):
            for c in range(left, left + 3):
                if r != row or c != col:
                    found.append(self.nums[r][c])
        return found

    def first_open(self):
        """Row and column of the first 0."""
        for r in range(9):
            for c in range(9):
                if self.nums[r][c] == 0:
                    return r, c
        return -1, -1

    def display(self):
        for row in self.nums:
            print(" ".join(str(n) for n in row))
