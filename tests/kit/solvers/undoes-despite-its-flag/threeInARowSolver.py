from threeInARowBoard import BLUE, EMPTY, WHITE, Board

done = False
steps = 0


def bad(s):
    if s.count("B") > len(s) // 2:
        return True
    if s.count("W") > len(s) // 2:
        return True
    if s.count("BBB") > 0:
        return True
    if s.count("WWW") > 1:
        return True
    return False


def anyBad(board):
    for i in range(board.size):
        if bad(board.getRow(i)) or bad(board.getColumn(i)):
            return True
    return False


def whereNext(board):
    for i in range(board.size):
        p = board.getRow(i).find("-")
        if p != -1:
            return (i, p)
    return (-1, -1)


def go(board):
    global done, steps
    steps = steps + 1
    (x, y) = whereNext(board)
    if x == -1:
        if not anyBad(board):
            done = True
        return
    board.setCell(x, y, BLUE)
    if not bad(board.getRow(x)) and not bad(board.getColumn(y)):
        go(board)
    if done == False:
        board.setCell(x, y, WHITE)
        if not bad(board.getRow(x)) and not bad(board.getColumn(y)):
            go(board)
    board.setCell(x, y, EMPTY)


def findSolution(board):
    global done
    done = False
    go(board)
    print("steps so far:", steps)
    return done
