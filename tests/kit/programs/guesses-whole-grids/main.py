import random

class Puzzle:
    """Keeps the givens"""
    def __init__(self, name):
        with open(name) as f:
            self.start = [int(w) for w in f.read().split()]

class Judge:
    """Decides whether a grid is finished"""
    def finished(self, a):
        for i in range(9):
            box = [a[i // 3 * 27 + i % 3 * 3 + k // 3 * 9 + k % 3] for k in range(9)]
            for part in (a[i * 9:i * 9 + 9], a[i::9], box):
                if len(set(part)) != 9:
                    return False
        return True

class Guesser:
    """Searches for the answer"""
    def backtrack(self, puzzle):
        """start over when a try is wrong"""
        while True:
            attempt = [v or random.randint(1, 9) for v in puzzle.start]
            if Judge().finished(attempt):
                return attempt

answer = Guesser().backtrack(Puzzle(input("Puzzle: ")))
for i in range(9):
    print(*answer[i * 9:i * 9 + 9])
