import threeInARowBoard as tb

# cells are numbered 0 .. n*n-1, row major like a C array

def longest_run(buf):
    best = 0
    run = 0
    prev = tb.EMPTY
    for i in range(0, len(buf), 1):
        ch = buf[i]
        if ch == tb.EMPTY:
            run = 0
        elif ch == prev:
            run += 1
        else:
            run = 1
        if run > best:
            best = run
        prev = ch
    return best
# end longest_run

def line_ok(buf):
    lim = len(buf) // 2
    if longest_run(buf) > 3:
        return False
    return buf.count(tb.BLUE) <= lim and buf.count(tb.WHITE) <= lim
# end line_ok

def verify(brd):
    errors = 0
    for i in range(0, brd.size, 1):
        if not line_ok(brd.getRow(i)):
            errors += 1
        if not line_ok(brd.getColumn(i)):
            errors += 1
    return errors == 0
# end verify

def solve_r(brd, pos):
    n = brd.size
    if pos == n * n:
        return verify(brd)
    r = pos // n
    c = pos % n
    if brd.getCell(r, c) != tb.EMPTY:
        solve_r(brd, pos + 1)
    vals = [tb.BLUE, tb.WHITE]
    for v in range(0, 2, 1):
        brd.setCell(r, c, vals[v])
        if line_ok(brd.getRow(r)) and line_ok(brd.getColumn(c)):
            rc = solve_r(brd, pos + 1)
            if rc:
                return True
    brd.setCell(r, c, tb.EMPTY)
    return False
# end solve_r

def findSolution(board):
    return solve_r(board, 0)
