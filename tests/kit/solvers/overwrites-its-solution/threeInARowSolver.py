from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def controllo(linea):
    if linea.count(BLUE) == linea.count(WHITE):
        return True
    if "BBB" in linea or "WWW" in linea:
        return False


def findSolution(board, riga=0, colonna=0):
    # caso base
    if riga == board.size:
        return True
    if board.getCell(riga, colonna) == EMPTY:
        board.setCell(riga, colonna, BLUE)
        board.setCell(riga, colonna, WHITE)
    if controllo(board.getRow(riga)):
        # pass to the successive row
        findSolution(board, riga + 1, 0)
    else:
        findSolution(board, riga, colonna + 1)
    return False
