from sudoku_board import SudokuBoard, Inspector


# depth first search
class DFS:
    def __init__(self, board):
        self.board = board

    # (-1, -1) when full
    def find_blank(self):
        for r in range(9):
            for c in range(9):
                if self.board.get(r, c) == 0:
                    return (r, c)
        return (-1, -1)

    # recursion
    def search(self):
        r, c = self.find_blank()
        if r == -1:
            return True
        blocked = self.board.blocked(r, c)
        for v in range(1, 10):
            if blocked.member(v):
                continue
            self.board.put(r, c, v)
            if self.search():
                return True
            self.board.put(r, c, 0)
        return False


# starts over by calling itself
def main():
    board = SudokuBoard(input("Filename: "))
    if not Inspector(board).inspect():
        print("Error: invalid data")
        main()
    if DFS(board).search():
        board.dump()
    else:
        print("Result: no solution")
    choice = input("Continue (Y/N): ")
    if choice in ("Y", "y", "yes"):
        main()


if __name__ == "__main__":
    main()
