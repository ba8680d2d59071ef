from mylist import MyList


class GameBoard:
    """the sudoku board"""
    def __init__(self, file_name):
        file = open(file_name)
        self.spots = [[int(n) for n in line.split()] for line in file if line.strip() != ""]
        file.close()

    def get_spot(self, x, y):
        return self.spots[y][x]

    def set_spot(self, x, y, num):
        self.spots[y][x] = num

    def print_out(self):
        """shows the board"""
        for y in range(9):
            print(" ".join([str(n) for n in self.spots[y]]))


class Validator:
    """makes sure the file is ok"""
    def check_area(self, board, x1, x2, y1, y2):
        """checks one rectangle"""
        found = MyList()
        for y in range(y1, y2):
            for x in range(x1, x2):
                num = board.get_spot(x, y)
                if num > 9 or found.find(num):
                    return False
                if num != 0:
                    found.add_end(num)
        return True

    def check_all(self, board):
        """rows, columns and boxes are all rectangles"""
        for i in range(9):
            bx = i % 3 * 3
            by = i // 3 * 3
            if not self.check_area(board, 0, 9, i, i + 1):
                return False
            if not self.check_area(board, i, i + 1, 0, 9):
                return False
            if not self.check_area(board, bx, bx + 3, by, by + 3):
                return False
        return True


class SudokuSolver:
    """solves it"""
    def get_options(self, board, x, y):
        """start with everything and cross off"""
        options = MyList()
        for num in range(1, 10):
            options.add_end(num)
        for i in range(9):
            options.delete(board.get_spot(i, y))
            options.delete(board.get_spot(x, i))
            options.delete(board.get_spot(x // 3 * 3 + i % 3, y // 3 * 3 + i // 3))
        return options

    def find_zero(self, board):
        for y in range(9):
            for x in range(9):
                if board.get_spot(x, y) == 0:
                    return x, y
        return -1, -1

    def solve_it(self, board):
        """recursion"""
        x, y = self.find_zero(board)
        if x == -1:
            return True
        node = self.get_options(board, x, y).head
        while node != None:
            board.set_spot(x, y, node.data)
            if self.solve_it(board):
                return True
            board.set_spot(x, y, 0)
            node = node.next
        return False


def get_board():
    """asks until it gets a good one"""
    board = GameBoard(input("File name please: "))
    if Validator().check_all(board):
        return board
    print("The data is invalid.")
    get_board()


def main():
    choice = "y"
    while choice.lower() in ("y", "yes"):
        board = get_board()
        if SudokuSolver().solve_it(board):
            board.print_out()
        else:
            print("There's no solution.")
        choice = input("Keep going? ")


if __name__ == "__main__":
    main()
