def lineOk(line):
    half = len(line) // 2
    if line.count("B") > half or line.count("W") > half:
        return False
    return not ("BBB" in line or "WWW" in line)


def wholeBoardOk(board):
    for i in range(board.size):
        if not lineOk(board.getRow(i)) or not lineOk(board.getColumn(i)):
            return False
        else:
            return True
