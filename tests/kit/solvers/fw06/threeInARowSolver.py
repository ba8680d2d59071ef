from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class Search:
    blanks = []

    def __init__(self, board):
        self.board = board
        self.half = board.size // 2
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    self.blanks.append((r, c))

    def lineOk(self, line):
        for color in (BLUE, WHITE):
            if line.count(color) > self.half or color * 3 in line:
                return False
        return True

    def crossOk(self, r, c):
        return self.lineOk(self.board.getRow(r)) and self.lineOk(self.board.getColumn(c))

    def run(self, depth=0):
        if depth == len(self.blanks):
            return all(self.crossOk(i, i) for i in range(self.board.size))
        r, c = self.blanks[depth]
        for color in (BLUE, WHITE):
            self.board.setCell(r, c, color)
            if self.crossOk(r, c) and self.run(depth + 1):
                return True
        self.board.setCell(r, c, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    return Search(board).run()
