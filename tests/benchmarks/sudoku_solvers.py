"""FastSolver beside MiniSat, and the lab's Solver beside the textbook's.

python tests/benchmarks/sudoku_solvers.py [FILE...] [--textbook FILE]
"""

import argparse
import time
from functools import partial
from itertools import combinations, product
from pathlib import Path

from pysat.solvers import Minisat22
from timing import ROOT, best_of

from sudoku import Board, FastSolver, Reader, Solver, Validator


def puzzles_in(path):
    return [Validator().check(grid) for grid in Reader(path)]


def minisat():
    """Return a solving function, with the pairwise encoding of all 324 constraints built."""
    rows = [range(9 * row, 9 * row + 9) for row in range(9)]
    columns = [range(column, 81, 9) for column in range(9)]
    corners = (0, 3, 6, 27, 30, 33, 54, 57, 60)
    boxes = [[corner + k // 3 * 9 + k % 3 for k in range(9)] for corner in corners]
    groups = [[9 * cell + digit for digit in range(1, 10)] for cell in range(81)]
    groups += [[9 * c + d for c in unit] for unit in rows + columns + boxes for d in range(1, 10)]
    solver = Minisat22()
    for group in groups:
        solver.append_formula([group, *([-a, -b] for a, b in combinations(group, 2))])

    def solve(puzzle):
        if solver.solve(
            [9 * cell + int(digit) for cell, digit in enumerate(puzzle) if digit != "0"]
        ):
            return "".join(str((true - 1) % 9 + 1) for true in solver.get_model() if true > 0)
        return None

    return solve


def fast(puzzle):
    return FastSolver(puzzle).solve()


def lab(puzzle):
    board = Board(puzzle)
    return board.digits() if Solver(board).solve() else None


def textbook(puzzle):
    """A list of lists, with the row, column and box scanned anew for each digit."""
    grid = [[int(digit) for digit in puzzle[at : at + 9]] for at in range(0, 81, 9)]

    def fits(row, column, digit):
        for k in range(9):
            if grid[row][k] == digit or grid[k][column] == digit:
                return False
        for r in range(row - row % 3, row - row % 3 + 3):
            for c in range(column - column % 3, column - column % 3 + 3):
                if grid[r][c] == digit:
                    return False
        return True

    def search():
        for row, column in product(range(9), repeat=2):
            if grid[row][column] == 0:
                for digit in range(1, 10):
                    if fits(row, column, digit):
                        grid[row][column] = digit
                        if search():
                            return True
                        grid[row][column] = 0
                return False
        return True

    return "".join(str(digit) for row in grid for digit in row) if search() else None


def time_of(make_solver, puzzles):
    """Return the processor's seconds for all the puzzles, apart from making the solver."""
    solve = make_solver()
    start = time.process_time()
    for puzzle in puzzles:
        solve(puzzle)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    ours = [path for path in sorted(ROOT.glob("boards/sudoku/*.txt")) if path.stem != "invalid"]
    parser.add_argument("files", nargs="*", type=Path, default=ours)
    parser.add_argument("--textbook", type=Path, default=ROOT / "boards/sudoku/valid.txt")
    arguments = parser.parse_args()
    for path in arguments.files:
        puzzles, peer = puzzles_in(path), minisat()
        assert all(bool(fast(puzzle)) == bool(peer(puzzle)) for puzzle in puzzles)
        we, they = best_of(
            5, partial(time_of, lambda: fast, puzzles), partial(time_of, minisat, puzzles)
        )
        each = 1000 / len(puzzles)
        print(f"{path.stem}: {we * each:.3f} ms, MiniSat {they * each:.3f}, ratio {we / they:.2f}")
    puzzles = puzzles_in(arguments.textbook)
    assert lab(puzzles[0]) == textbook(puzzles[0])
    we, they = best_of(
        3, partial(time_of, lambda: lab, puzzles), partial(time_of, lambda: textbook, puzzles)
    )
    print(f"Solver {we:.3f} s, textbook {they:.3f} s: {they / we:.2f} times as fast")


if __name__ == "__main__":
    main()
