from chain import Chain

class Puzzle:
    # 81 numbers in one array
    def load(self, name):
        self.cells = [0] * 81
        with open(name) as f:
            for k, word in enumerate(f.read().split()):
                self.cells[k] = int(word)
    def clash(self, k, d):
        # does another cell near k hold d
        r, c = divmod(k, 9)
        corner = r // 3 * 27 + c // 3 * 3
        for i in range(9):
            for j in (r * 9 + i, i * 9 + c, corner + i // 3 * 9 + i % 3):
                if j != k and self.cells[j] == d:
                    return True
        return False
    def show(self):
        # nine lines
        for r in range(9):
            print(*self.cells[r * 9:r * 9 + 9])

class Search:
    # depth first
    def go(self, p):
        if 0 not in p.cells:
            return True
        k = p.cells.index(0)
        todo = Chain()
        for d in range(1, 10):
            if not p.clash(k, d):
                todo.push(d)
        if not todo.empty():
            p.cells[k] = todo.pop()
            if self.go(p):
                return True
            p.cells[k] = 0
        return False

class Game:
    # talks to the user
    def play(self):
        again = "y"
        while again in ("y", "yes"):
            p = Puzzle()
            p.load(input("Puzzle path? "))
            if any(v > 9 or (v and p.clash(k, v)) for k, v in enumerate(p.cells)):
                print("That is invalid.")
                continue
            if Search().go(p):
                p.show()
            else:
                print("There is no solution.")
            again = input("Again? ").lower()
Game().play()
