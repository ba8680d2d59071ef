from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class Solver:
    """Backtracking over the open cells of one board."""

    def __init__(self, board):
        self.board = board
        self.limit = board.size // 2
        self.todo = []
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    self.todo.append((r, c))

    def _line_fine(self, line):
        run = 0
        last = None
        for cell in line:
            run = run + 1 if cell == last else 1
            last = cell
            if run == 3 and cell != EMPTY:
                return False
        return max(line.count(BLUE), line.count(WHITE)) <= self.limit

    def _cross_fine(self, r, c):
        return self._line_fine(self.board.getRow(r)) and self._line_fine(self.board.getColumn(c))

    def run(self, depth=0):
        if depth == len(self.todo):
            return all(self._cross_fine(i, i) for i in range(self.board.size))
        r, c = self.todo[depth]
        for color in (BLUE, WHITE):
            self.board.setCell(r, c, color)
            if self._cross_fine(r, c) and self.run(depth + 1):
                return True
        self.board.setCell(r, c, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    return Solver(board).run()
