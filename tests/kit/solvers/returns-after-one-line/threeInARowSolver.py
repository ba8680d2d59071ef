from threeInARowBoard import BLUE, EMPTY, WHITE, Board
from lineRules import BalanceRule, NoTripleRule


class Validator:
    def __init__(self):
        self.rules = []
        self.rules.append(BalanceRule(BLUE))
        self.rules.append(BalanceRule(WHITE))
        self.rules.append(NoTripleRule(BLUE))
        self.rules.append(NoTripleRule(WHITE))

    def validateLine(self, line):
        for i in range(len(self.rules)):
            if self.rules[i].isBrokenBy(line):
                return False
        return True

    def validateCross(self, board, row, col):
        return self.validateLine(board.getRow(row)) and self.validateLine(board.getColumn(col))

    def validateBoard(self, board):
        for i in range(board.size):
            if not self.validateCross(board, i, i):
                return False
            return True


class Move:
    def __init__(self, row, col, color):
        self.row = row
        self.col = col
        self.color = color

    def execute(self, board):
        board.setCell(self.row, self.col, self.color)

    def undo(self, board):
        board.setCell(self.row, self.col, EMPTY)


class MoveFactory:
    @staticmethod
    def createMoves(board):
        for col in range(board.size):
            for row in range(board.size):
                if board.getCell(row, col) == EMPTY:
                    return [Move(row, col, BLUE), Move(row, col, WHITE)]
        return []


class Engine:
    def __init__(self, board, validator):
        self.board = board
        self.validator = validator

    def run(self):
        moves = MoveFactory.createMoves(self.board)
        if len(moves) == 0:
            return self.validator.validateBoard(self.board)
        for i in range(len(moves)):
            move = moves[i]
            move.execute(self.board)
            if self.validator.validateCross(self.board, move.row, move.col) and self.run():
                return True
            move.undo(self.board)
        return False


def findSolution(board: Board) -> bool:
    return Engine(board, Validator()).run()
