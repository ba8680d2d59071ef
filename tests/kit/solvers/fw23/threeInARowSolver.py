from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def safe(line):
    '''True if no rule is broken'''
    if BLUE*3 in line or WHITE*3 in line:
        return False
    return line.count(BLUE)*2 <= len(line) and line.count(WHITE)*2 <= len(line)


def everythingSafe(board):
    '''True if all the rows and columns are safe'''
    results = [safe(board.getRow(i)) for i in range(board.size)]
    results += [safe(board.getColumn(i)) for i in range(board.size)]
    return False not in results


def findSolution(board: Board) -> bool:
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == EMPTY:
                for shade in [BLUE, WHITE]:
                    board.setCell(i, j, shade)
                    if safe(board.getRow(i)) and safe(board.getColumn(j)):
                        if findSolution(board):
                            return True
                board.setCell(i, j, EMPTY)
    return everythingSafe(board)
