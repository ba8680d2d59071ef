from threeInARowBoard import BLUE, EMPTY, WHITE

# I did it with a stack because recursion confuses me

def bad(line):
    for i in range(1, len(line) - 2):
        if line[i] != EMPTY and line[i] == line[i+1] == line[i+2]:
            return True
    return max(line.count(BLUE), line.count(WHITE)) * 2 > len(line)

def next_blank(board):
    for y in range(board.size):
        x = board.getRow(y).find(EMPTY)
        if x != -1:
            return y, x
    return None

def findSolution(board):
    for i in range(board.size):
        if bad(board.getRow(i)) or bad(board.getColumn(i)):
            return False
    first = next_blank(board)
    if first is None:
        return True
    stack = [(first, [WHITE, BLUE])]
    while len(stack) > 0:
        (y, x), left = stack[-1]
        if len(left) == 0:
            board.setCell(y, x, EMPTY)
            stack.pop()
            continue
        board.setCell(y, x, left.pop())
        if bad(board.getRow(y)) or bad(board.getColumn(x)):
            break
        nxt = next_blank(board)
        if nxt is None:
            return True
        stack.append((nxt, [WHITE, BLUE]))
    return False
