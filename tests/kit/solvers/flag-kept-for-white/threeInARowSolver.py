from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    n = board.size
    half = n / 2

    # step 1 look for an empty spot
    found = False
    er = 0
    ec = 0
    for r in range(n):
        for c in range(n):
            if found == False and board.getCell(r, c) == EMPTY:
                found = True
                er = r
                ec = c

    # step 2 no empty spots
    if found == False:
        good = True
        for i in range(n):
            a = board.getRow(i)
            b = board.getColumn(i)
            if a.count("B") != half:
                good = False
            if b.count("B") != half:
                good = False
            if "BBB" in a or "WWW" in a:
                good = False
            if "BBB" in b or "WWW" in b:
                good = False
        return good

    # step 3 blue
    done = False
    board.setCell(er, ec, BLUE)
    ok = True
    rowstr = board.getRow(er)
    colstr = board.getColumn(ec)
    if rowstr.count("B") > half:
        ok = False
    if colstr.count("B") > half:
        ok = False
    if "BBB" in rowstr or "BBB" in colstr:
        ok = False
    if ok == True:
        done = findSolution(board)

    # step 4 white
    if done == False:
        board.setCell(er, ec, WHITE)
        rowstr = board.getRow(er)
        colstr = board.getColumn(ec)
        if rowstr.count("W") > half:
            ok = False
        if colstr.count("W") > half:
            ok = False
        if "WWW" in rowstr or "WWW" in colstr:
            ok = False
        if ok == True:
            done = findSolution(board)

    # step 5
    if done == False:
        board.setCell(er, ec, EMPTY)
    return done
