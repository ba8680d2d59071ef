from threeInARowBoard import BLUE, EMPTY, WHITE, Board

TRIPLE = re.compile(r"B{3}|W{3}")  # tested on regex101

hasTriple = lambda s: TRIPLE.search(s) is not None
overQuota = lambda s: any(len(re.findall(c, s)) > len(s) // 2 for c in "BW")


def ok(s):
    return not hasTriple(s) and not overQuota(s)


def lines(b):
    return [b.getRow(i) for i in range(b.size)] + [b.getColumn(i) for i in range(b.size)]


def attempt(b, r, c, color):
    b.setCell(r, c, color)
    return ok(b.getRow(r)) and ok(b.getColumn(c)) and findSolution(b)


def findSolution(board):
    flat = "".join(board.getRow(i) for i in range(board.size))
    at = flat.find(EMPTY)
    if at < 0:
        return all(ok(s) for s in lines(board))
    r, c = divmod(at, board.size)
    if attempt(board, r, c, BLUE) | attempt(board, r, c, WHITE):
        return True
    board.setCell(r, c, EMPTY)
    return False
