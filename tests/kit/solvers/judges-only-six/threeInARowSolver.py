from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def test(x):
    if x.count("B") == 3 and x.count("W") == 3:
        if "BBB" not in x and "WWW" not in x:
            return True
    return False


def findSolution(board):
    row1 = board.getRow(0)
    row2 = board.getRow(1)
    row3 = board.getRow(2)
    row4 = board.getRow(3)
    row5 = board.getRow(4)
    row6 = board.getRow(5)
    col1 = board.getColumn(0)
    col2 = board.getColumn(1)
    col3 = board.getColumn(2)
    col4 = board.getColumn(3)
    col5 = board.getColumn(4)
    col6 = board.getColumn(5)

    if test(row1) and test(row2) and test(row3) and test(row4) and test(row5) and test(row6):
        if test(col1) and test(col2) and test(col3) and test(col4) and test(col5) and test(col6):
            print("this is a solution")
            return True
    print("this is not a solution")
    return False
