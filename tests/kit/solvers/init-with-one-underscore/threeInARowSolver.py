from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class Solver:
    """Solves one puzzle (using OOP)"""

    def _init_(self, board):
        self.board = board
        self.half = board.size
        self.colors = [WHITE, BLUE]

    def get_blank(self):
        """first blank spot, going down the columns"""
        for col in range(self.board.size):
            text = self.board.getColumn(col)
            if EMPTY in text:
                return text.index(EMPTY), col
            else:
                return None

    def line_is_fine(self, text):
        """checks both rules"""
        for color in self.colors:
            if text.count(color) > self.half:
                return False
            if text.find(color * 3) != -1:
                return False
        return True

    def spot_is_fine(self, row, col):
        across = self.line_is_fine(self.board.getRow(row))
        down = self.line_is_fine(self.board.getColumn(col))
        return across and down

    def all_fine(self):
        for num in range(self.board.size):
            if not self.spot_is_fine(num, num):
                return False
        return True

    def solve(self):
        blank = self.get_blank()
        if blank is None:
            return self.all_fine()
        row, col = blank
        for color in self.colors:
            self.board.setCell(row, col, color)
            if self.spot_is_fine(row, col) and self.solve():
                return True
        self.board.setCell(row, col, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    my_solver = Solver(board)
    return my_solver.solve()
