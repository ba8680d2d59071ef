from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def test_line(line):
    for c in (BLUE, WHITE):
        if line.count(c) > len(line) // 2 or c + c + c in line:
            return False
    return True


def findSolution(board: Board) -> bool:
    size = board.size
    target = None
    for col in range(size):
        if target is None and EMPTY in board.getColumn(col):
            target = (board.getColumn(col).index(EMPTY), col)
    if target is None:
        return all(test_line(board.getRow(i)) and test_line(board.getColumn(i)) for i in range(size))
    row, col = target
    for c in (BLUE, WHITE):
        board.setCell(row, col, c)
        if test_line(board.getRow(row)) and test_line(board.getColumn(col)) and findSolution(board):
            return True
    board.setCell(row, col, EMPTY)
    return False


myBoard = Board.fromFile("C:/Users/student/Desktop/lab6/mytest.in")
print(findSolution(myBoard))
print(myBoard)
