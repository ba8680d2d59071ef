from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def nextCell():
    for row in range(6):
        for col in range(6):
            if Board.getCell(row, col) == "empty":
                return True

def viable():
    if Board.getRow(row).count("blue") <= 3:
        return True

def findSolution(board: Board) -> bool:
    if nextCell() == True:
        board.setCell(row, col, "blue")
        if viable:
            findSolution(board)
        else:
            board.setCell(row, col, "white")
    else:
        return True
