from parts import Sudoku


class Player:
    """plays the sudoku"""

    def __init__(self, game):
        self.game = game

    def play(self):
        """find the next square and guess it"""
        for r in range(9):
            for c in range(9):
                if self.game.squares[r][c].number == 0:
                    self.guess(r, c)
        return True

    def guess(self, r, c):
        """try each candidate"""
        square = self.game.squares[r][c]
        digits = self.game.candidates(r, c)
        for i in range(digits.size()):
            square.number = digits.at(i)
            if self.play():
                return True
            square.number = 0
        return False


def main():
    while True:
        path = input("Enter puzzle path: ")
        game = Sudoku(path)
        if not game.ok():
            print("Puzzle is invalid")
            continue
        if Player(game).play():
            game.output()
        else:
            print("Puzzle has no solution")
        more = input("Would you like to continue? ")
        if more.lower() != "y" and more.lower() != "yes":
            break


if __name__ == "__main__":
    main()
