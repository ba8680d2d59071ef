# Sudoku. The whole puzzle is one 81 character string, so nothing needs undoing.


class Reader:
    # Turns a file into a string
    def read(self, name):
        # "." is open and "X" is a number that is too big
        text = ""
        with open(name) as file:
            for word in file.read().split():
                if int(word) > 9:
                    text += "X"
                elif int(word) == 0:
                    text += "."
                else:
                    text += word
        return text


class Puzzle:
    # One state of the puzzle
    def __init__(self, text):
        self.text = text

    def row(self, n):
        # characters in the same row as position n
        start = n // 9 * 9
        return self.text[start:start + 9]

    def column(self, n):
        # characters in the same column
        return self.text[n % 9::9]

    def box(self, n):
        # characters in the same box
        s = n // 27 * 27 + n % 9 // 3 * 3
        return self.text[s:s + 3] + self.text[s + 9:s + 12] + self.text[s + 18:s + 21]

    def with_digit(self, n, ch):
        # a new puzzle with one more digit
        return Puzzle(self.text[:n] + ch + self.text[n + 1:])

    def legal(self):
        # every digit is the only one of its kind in its three units
        for n, ch in enumerate(self.text):
            if ch == "X":
                return False
            if ch != "." and (self.row(n) + self.column(n) + self.box(n)).count(ch) > 3:
                return False
        return True


class Searcher:
    # Finds the finished puzzle
    def finish(self, puzzle):
        # gives back the solved Puzzle or None
        n = puzzle.text.find(".")
        if n < 0:
            return puzzle
        used = puzzle.row(n) + puzzle.column(n) + puzzle.box(n)
        for ch in "123456789":
            if ch not in used:
                answer = self.finish(puzzle.with_digit(n, ch))
                if answer is not None:
                    return answer
        return None


class Program:
    # User interface
    def start(self):
        # main loop
        while True:
            puzzle = Puzzle(Reader().read(input("Which file should I solve?\n")))
            if not puzzle.legal():
                print("Sorry, invalid puzzle. Pick another.")
                continue
            answer = Searcher().finish(puzzle)
            if answer is None:
                print("Sorry, no solution exists.")
            else:
                for n in range(0, 81, 9):
                    print(answer.row(n))
            reply = input("Do another?\n").lower()
            if reply != "y" and reply != "yes":
                return


if __name__ == "__main__":
    Program().start()
