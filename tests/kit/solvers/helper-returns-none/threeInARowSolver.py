from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def isFull(board):
    return EMPTY not in str(board)

def getEmpties(board):
    result = []
    for a in range(board.size):
        for b in range(board.size):
            if board.getCell(a, b) == EMPTY:
                result.append((a, b))
    return result

def noThree(string):
    return string.find("BBB") == -1 and string.find("WWW") == -1

def stillViable(string):
    half = len(string) // 2
    return noThree(string) and string.count(BLUE) <= half and string.count(WHITE) <= half

def finished(string):
    return noThree(string) and string.count(BLUE) == string.count(WHITE)

def isSolution(board):
    for a in range(board.size):
        if not finished(board.getRow(a)):
            return False
        if not finished(board.getColumn(a)):
            return False

def findSolution(board):
    if isFull(board):
        return isSolution(board)
    a, b = getEmpties(board)[0]
    #print("trying", a, b)
    board.setCell(a, b, BLUE)
    if stillViable(board.getRow(a)) and stillViable(board.getColumn(b)) and findSolution(board):
        return True
    board.setCell(a, b, WHITE)
    if stillViable(board.getRow(a)) and stillViable(board.getColumn(b)) and findSolution(board):
        return True
    board.setCell(a, b, EMPTY)
    return False

if __name__ == "__main__":
    print(stillViable("BB-W"))
