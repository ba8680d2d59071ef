from threeInARowBoard import BLUE, EMPTY, WHITE, Board

calls = 0


def whatsWrong(line):
    # gives back a message, or "" if nothing is wrong
    for color in BLUE, WHITE:
        if color + color + color in line:
            return "three " + color
        if line.count(color) > len(line) / 2:
            return "too many " + color
    return ""


def getNext(board):
    for y in range(board.size):
        for x in range(board.size):
            if board.getCell(y, x) == EMPTY:
                return [y, x]
    return [-1, -1]


def findSolution(board: Board) -> bool:
    global calls
    calls += 1
    y, x = getNext(board)
    if y < 0:
        print("board is full after", calls, "calls")
        print(board)
        for k in range(board.size):
            msg = whatsWrong(board.getRow(k)) + whatsWrong(board.getColumn(k))
            if msg != "":
                print("no good:", msg)
                return False
        print("SOLVED!!!")
        return True
    for color in BLUE, WHITE:
        print(f"trying {color} at {y},{x}")
        board.setCell(y, x, color)
        msg = whatsWrong(board.getRow(y)) or whatsWrong(board.getColumn(x))
        if msg:
            print("  nope,", msg)
        elif findSolution(board):
            return True
    print("  going back")
    board.setCell(y, x, EMPTY)
    return False


if __name__ == "__main__":
    print(findSolution(Board(["B---", "--W-", "----", "-W--"])))
