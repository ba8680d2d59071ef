# Sudoku
# squares are kept as text, "0" means empty


# the sudoku board
class SudokuBoard:
    def __init__(self):
        self.squares = [["0" for j in range(9)] for i in range(9)]

    # puts something in a square
    def put(self, i, j, text):
        self.squares[i][j] = text

    # gets what is in a square
    def at(self, i, j):
        return self.squares[i][j]

    # number of the first empty square, -1 if it is full
    def first_blank(self):
        for n in range(81):
            if self.squares[n // 9][n % 9] == "0":
                return n
        return -1


# reading and printing
class InputOutput:
    # asks for a file and makes the board
    def read_board(self):
        name = input("Type the puzzle path: ")
        board = SudokuBoard()
        file = open(name, "r")
        for i in range(9):
            words = file.readline().split()
            for j in range(9):
                board.put(i, j, words[j])
        file.close()
        return board

    # prints the board
    def print_board(self, board):
        for i in range(9):
            line = ""
            for j in range(9):
                line = line + board.at(i, j) + " "
            print(line)


# checks the rules
class Referee:
    # true if the square is the same as another in its row, column or box
    def clash(self, board, i, j):
        me = board.at(i, j)
        for k in range(9):
            if k != j and board.at(i, k) == me:
                return True
            if k != i and board.at(k, j) == me:
                return True
        for a in range(i // 3 * 3, i // 3 * 3 + 3):
            for b in range(j // 3 * 3, j // 3 * 3 + 3):
                if (a != i or b != j) and board.at(a, b) == me:
                    return True
        return False

    # checks the starting board
    def good_board(self, board):
        good = True
        for i in range(9):
            for j in range(9):
                if int(board.at(i, j)) > 9:
                    good = False
                elif board.at(i, j) != "0" and self.clash(board, i, j):
                    good = False
        return good

    # checks a digit that was just written
    def good_move(self, board, i, j):
        return not self.clash(board, i, j)

    # writes each digit in to see which ones work
    def print_candidates(self, board, i, j):
        for digit in "123456789":
            board.put(i, j, digit)
            if self.good_move(board, i, j):
                print(digit, "could go in the first blank")
        board.put(i, j, "0")


# the main program
class Program:
    # runs everything
    def go(self):
        io = InputOutput()
        board = io.read_board()
        while Referee().good_board(board) == False:
            print("invalid board")
            board = io.read_board()
        io.print_board(board)
        n = board.first_blank()
        if n != -1:
            Referee().print_candidates(board, n // 9, n % 9)


program = Program()
program.go()
