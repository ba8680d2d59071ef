from IntList import IntList


class Solver:
    """Does the backtracking."""

    def __init__(self, board):
        self.board = board

    def getCandidates(self, row, col):
        """@return the digits that could go here"""
        inRow = self.board.getRow(row)
        inCol = self.board.getColumn(col)
        inBox = self.board.getBox(row, col)
        result = IntList()
        for d in range(1, 10):
            if not inRow.contains(d) and not inCol.contains(d) and not inBox.contains(d):
                result.add(d)
        return result

    def solve(self):
        """@return True if the board got solved"""
        for row in range(9):
            for col in range(9):
                if self.board.getValue(row, col) == 0:
                    candidates = self.getCandidates(row, col)
                    for i in range(candidates.size()):
                        self.board.setValue(row, col, candidates.get(i))
                        if self.solve():
                            return True
                        self.board.setValue(row, col, 0)
                    return False
        return True
