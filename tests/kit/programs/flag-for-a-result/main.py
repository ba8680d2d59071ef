from field import Field


class DFS:
    """the search, it sets self.solved when it gets to the end"""
    def __init__(self, field):
        self.field = field
        self.solved = False

    def visit(self, k):
        """k is the cell number"""
        while k < 81 and self.field.nums[k // 9][k % 9] != 0:
            k += 1
        if k == 81:
            self.solved = True
            return True
        r, c = k // 9, k % 9
        blocked = self.field.blocked(r, c)
        for guess in range(1, 10):
            if blocked.member(guess):
                continue
            self.field.nums[r][c] = guess
            self.visit(k + 1)
            if self.solved:
                return True
            self.field.nums[r][c] = 0
        return False


class Driver:
    """runs the program"""
    def report(self, field):
        """solve and print"""
        dfs = DFS(field)
        dfs.visit(0)
        if dfs.solved:
            for line in field.nums:
                print(*line)
        else:
            print("-- no solution --")

    def run(self):
        while True:
            field = Field()
            field.parse(input("puzzle path: "))
            if not field.consistent():
                print("-- invalid --")
                continue
            self.report(field)
            response = input("continue? ").lower()
            if response not in ("y", "yes"):
                break


if __name__ == "__main__":
    Driver().run()
