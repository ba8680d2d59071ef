class Solver:
    """Backtracking search."""

    def __init__(self, board):
        self.board = board

    def solve(self):
        """Complete the board if possible."""
        key = self.board.first_open()
        if key is None:
            return True
        todo = self.board.candidates(key)
        solved = False
        while not solved and not todo.is_empty():
            self.board[key] = todo.pop()
            solved = self.solve()
            if not solved:
                self.board[key] = None
        return solved
