from threeInARowBoard import BLUE, WHITE


def has_triple(line):
    for start in range(len(line) - 2):
        if line[start:start + 3] in (BLUE * 3, WHITE * 3):
            return True
    return False


def overfull(line):
    half = len(line) // 2
    return line.count(BLUE) > half or line.count(WHITE) > half


def viable(board, row, column):
    for line in (board.getRow(row), board.getColumn(column)):
        if has_triple(line) or overfull(line):
            return False
    return True


def is_solution(board):
    for i in range(board.size):
        for line in (board.getRow(i), board.getColumn(i)):
            if has_triple(line) or line.count(BLUE) != line.count(WHITE):
                return False
    return True
