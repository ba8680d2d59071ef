"""Three in a row, solved by backtracking.

Run it with:  python threeInARowMain.py
"""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was.

    In a solution, every row and column has as many blues as whites, and never three
    alike side by side. Two rows, or two columns, may be equal.
    """
    # Find the next empty cell.
    # If there is none, return whether the board is a solution.
    # Otherwise place one color there (usually blue).
    #     If its row and column are still viable, recurse, and return True on success.
    # Do the same with the other color.
    # If both fail, set the cell back to EMPTY and return False.
    #
    # Write whatever helper functions you need, and replace the line below.
    raise NotImplementedError("findSolution is not written yet")


if __name__ == "__main__":
    # This runs only when you run this file itself. Tests of your own can go here.
    print("To try your solver on a board, run threeInARowMain.py, which is beside this file.")
