from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def isLineValid(line):
    maxAllowed = len(line) // 2;
    if (line.count(BLUE) > maxAllowed or line.count(WHITE) > maxAllowed):
        return False;
    if ("BBB" in line or "WWW" in line):
        return False;
    return True;

def isBoardValid(board):
    for i in range(board.size):
        if (not isLineValid(board.getRow(i)) or not isLineValid(board.getColumn(i))):
            return False;
    return True;

def getNextEmptyIndex(board):
    for i in range(board.size * board.size):
        if (board.getCell(i // board.size, i % board.size) == EMPTY):
            return i;
    return -1;

def findSolution(board):
    index = getNextEmptyIndex(board);
    if (index == -1):
        return isBoardValid(board);
    row = index // board.size;
    col = index % board.size;
    colors = [BLUE, WHITE];
    for i in range(len(colors)):
        board.setCell(row, col, colors[i]);
        if (isBoardValid(board) and findSolution(board)):
            return True;
    board.setCell(row, col, EMPTY);
    return false;
