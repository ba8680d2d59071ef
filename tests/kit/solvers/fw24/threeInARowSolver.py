from dataclasses import dataclass

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


@dataclass
class Puzzle:
    board: Board

    def vacancy(self):
        for r in range(self.board.size):
            for c in range(self.board.size):
                if self.board.getCell(r, c) == EMPTY:
                    return r, c
        return None

    @staticmethod
    def hopeless(line):
        return any(line.count(k) > len(line) / 2 or 3 * k in line for k in (BLUE, WHITE))

    def step(self):
        where = self.vacancy()
        if where is None:
            return True
        r, c = where
        for k in (BLUE, WHITE):
            self.board.setCell(r, c, k)
            if self.hopeless(self.board.getRow(r)) or self.hopeless(self.board.getColumn(c)):
                continue
            if self.step():
                return True
        self.board.setCell(r, c, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    return Puzzle(board).step()
