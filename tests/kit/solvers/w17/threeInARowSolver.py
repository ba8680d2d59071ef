from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def countErrors(seq):
    errors = 0
    for k in range(1, len(seq) - 1):
        if seq[k - 1] == seq[k] == seq[k + 1]:
            errors += 1
    for color in (BLUE, WHITE):
        if seq.count(color) > len(seq) // 2:
            errors += 1
    return errors


def solve(board, blanks):
    if len(blanks) == 0:
        total = 0
        for k in range(board.size):
            total += countErrors(board.getRow(k)) + countErrors(board.getColumn(k))
        return total == 0
    r, c = blanks[0]
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if countErrors(board.getRow(r)) == 0 and countErrors(board.getColumn(c)) == 0:
            if solve(board, blanks[1:]):
                return True
    board.setCell(r, c, EMPTY)
    return False


def findSolution(board):
    return solve(board, [(r, c) for r in range(board.size) for c in range(board.size) if not board.isGiven(r, c)])
