# Loop version. "history" is like the undo list in an editor.
from threeInARowBoard import BLUE, EMPTY, WHITE


def good(text):
    if "BBB" or "WWW" in text:
        return False
    return max(text.count("B"), text.count("W")) * 2 <= len(text)


def all_good(board):
    for k in range(board.size):
        if not (good(board.getRow(k)) and good(board.getColumn(k))):
            return False
    return True


def next_gap(board):
    for r in range(board.size):
        text = board.getRow(r)
        if EMPTY in text:
            return (r, text.index(EMPTY))
    return None


def findSolution(board):
    history = []
    forward = True
    while True:
        if forward:
            gap = next_gap(board)
            if gap is not None:
                history.append(gap)
            elif all_good(board):
                return True
        if not history:
            return False
        r, c = history[-1]
        now = board.getCell(r, c)
        if now == WHITE:
            # both tried
            history.pop()
            forward = False
        else:
            board.setCell(r, c, BLUE if now == EMPTY else WHITE)
            forward = good(board.getRow(r)) and good(board.getColumn(c))
