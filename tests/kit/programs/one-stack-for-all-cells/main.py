from linked import LinkedStack


class Sudoku:
    """The board."""

    def __init__(self, name):
        infile = open(name)
        self.b = [[int(t) for t in infile.readline().split()] for _ in range(9)]
        infile.close()

    def taken(self, y, x, v):
        """v is somewhere else in the row, column or box."""
        for k in range(9):
            yy = 3 * (y // 3) + k // 3
            xx = 3 * (x // 3) + k % 3
            if (k != x and self.b[y][k] == v) or (k != y and self.b[k][x] == v):
                return True
            if (yy != y or xx != x) and self.b[yy][xx] == v:
                return True
        return False

    def broken(self):
        """Bad input?"""
        for y in range(9):
            for x in range(9):
                if self.b[y][x] > 9 or (self.b[y][x] and self.taken(y, x, self.b[y][x])):
                    return True
        return False

    def next_blank(self):
        for y in range(9):
            for x in range(9):
                if self.b[y][x] == 0:
                    return y, x
        return -1, -1


class DFS:
    """Depth first search."""

    def __init__(self, game):
        self.game = game
        self.st = LinkedStack()

    def choices(self, y, x):
        """Candidates, smallest on top."""
        for v in range(9, 0, -1):
            if not self.game.taken(y, x, v):
                self.st.push(v)

    def dfs(self):
        """Search for the answer."""
        y, x = self.game.next_blank()
        if y < 0:
            return True
        self.choices(y, x)
        while not self.st.is_empty():
            self.game.b[y][x] = self.st.pop()
            if self.dfs():
                return True
            self.game.b[y][x] = 0
        return False


class Console:
    """Prompts."""

    def loop(self):
        while True:
            game = Sudoku(input("Sudoku file please: "))
            if game.broken():
                print("invalid, try another")
                continue
            if DFS(game).dfs():
                for line in game.b:
                    print(" ".join(map(str, line)))
            else:
                print("no solution exists")
            if input("Keep going (Y/N)? ").upper() not in ("Y", "YES"):
                break


if __name__ == "__main__":
    Console().loop()
