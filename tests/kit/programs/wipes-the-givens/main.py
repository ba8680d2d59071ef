from linked_list import LinkedList


class PuzzleFile:
    # reading and printing
    def read(self, path):
        puzzle = [[0] * 9 for _ in range(9)]
        with open(path) as f:
            for r in range(9):
                parts = f.readline().split()
                for c in range(9):
                    puzzle[r][c] = int(parts[c])
        return puzzle

    def pretty(self, puzzle):
        for r in range(9):
            print("  ".join(str(v) for v in puzzle[r]))


class Guesser:
    # knows which guesses are allowed
    def guesses(self, puzzle, row, col):
        # start with everything then cross out
        ll = LinkedList()
        for guess in range(1, 10):
            ll.insert_at_end(guess)
        for i in range(9):
            ll.remove_by_value(puzzle[row][i])
            ll.remove_by_value(puzzle[i][col])
        row_start = (row // 3) * 3
        col_start = (col // 3) * 3
        for r in range(row_start, row_start + 3):
            for c in range(col_start, col_start + 3):
                ll.remove_by_value(puzzle[r][c])
        return ll

    def starts_ok(self, puzzle):
        # lift each number out and see if it could go back in
        for r in range(9):
            for c in range(9):
                val = puzzle[r][c]
                if val != 0:
                    puzzle[r][c] = 0
                    ll = self.guesses(puzzle, r, c)
                    before = ll.get_length()
                    ll.remove_by_value(val)
                    if ll.get_length() == before:
                        return False
        return True


class SudokuSolver:
    # solve sudoku using backtracking!
    def __init__(self):
        self.guesser = Guesser()

    def find_next_empty(self, puzzle):
        # returns None, None if there are no spaces left
        for r in range(9):
            for c in range(9):
                if puzzle[r][c] == 0:
                    return r, c
        return None, None

    def solve_sudoku(self, puzzle):
        # step 1: choose somewhere to make a guess
        row, col = self.find_next_empty(puzzle)
        if row is None:
            return True
        # step 2: go through the guesses
        ll = self.guesser.guesses(puzzle, row, col)
        for i in range(ll.get_length()):
            puzzle[row][col] = ll.get_at(i)
            # step 3: recurse
            if self.solve_sudoku(puzzle):
                return True
        # step 4: nothing worked so reset
        puzzle[row][col] = 0
        return False


if __name__ == '__main__':
    files = PuzzleFile()
    while True:
        puzzle = files.read(input('Path to puzzle: '))
        if not Guesser().starts_ok(puzzle):
            print('This puzzle is invalid')
            continue
        if SudokuSolver().solve_sudoku(puzzle):
            files.pretty(puzzle)
        else:
            print('This puzzle has no solution')
        reply = input('Continue? (Y/N): ')
        if reply not in ('Y', 'y', 'yes'):
            break
