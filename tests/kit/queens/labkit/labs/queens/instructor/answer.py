"""The model answer."""


def is_attacked(board, row, column):
    queens = [(r, line.index("Q")) for r, line in enumerate(board) if "Q" in line]
    return any(c == column or abs(c - column) == abs(r - row) for r, c in queens)


def place_queens(board):
    row = next((r for r, line in enumerate(board) if "Q" not in line), None)
    if row is None:
        return True
    for column in range(len(board)):
        if not is_attacked(board, row, column):
            board[row][column] = "Q"
            if place_queens(board):
                return True
            board[row][column] = "-"
    return False
