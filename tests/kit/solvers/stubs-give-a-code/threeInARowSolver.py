from threeInARowBoard import BLUE, EMPTY, WHITE, Board

OK = 0
FAIL = 1


class Checker:
    def checkMove(self, board, r, c):
        return OK

    def checkBoard(self, board):
        return OK


class Search:
    def __init__(self):
        self.checker = Checker()

    def go(self, board):
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    colors = [BLUE, WHITE]
                    for k in range(2):
                        board.setCell(r, c, colors[k])
                        if self.checker.checkMove(board, r, c) == OK and self.go(board) == OK:
                            return OK
                    board.setCell(r, c, EMPTY)
                    return FAIL
        return self.checker.checkBoard(board)


def findSolution(board: Board) -> bool:
    return Search().go(board) == OK
