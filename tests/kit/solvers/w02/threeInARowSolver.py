from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def stillPossible(cells):
    n = len(cells)
    if cells.count("B") > n / 2: return False
    if cells.count("W") > n / 2: return False
    return cells.find("BBB") == -1 and cells.find("WWW") == -1


def locate(board):
    i = 0
    while i < board.size:
        if "-" in board.getRow(i):
            return {"row": i, "col": board.getRow(i).index("-")}
        i += 1
    return {}


def findSolution(board):
    at = locate(board)
    if at == {}:
        everything = [board.getRow(i) for i in range(board.size)] + [board.getColumn(i) for i in range(board.size)]
        return False not in [stillPossible(x) for x in everything]
    for colour in ["B", "W"]:
        board.setCell(at["row"], at["col"], colour)
        if stillPossible(board.getRow(at["row"])) and stillPossible(board.getColumn(at["col"])):
            if findSolution(board):
                return True
    return False
