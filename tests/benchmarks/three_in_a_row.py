"""The deducing solver beside MiniSat, the reference's slowest boards, and making puzzles.

    python tests/benchmarks/three_in_a_row.py [BOARDS.tsv]

Each line of the file has a name, a level, a board and its solution, with rows joined by "/".
"""

import random
import statistics
import sys
from functools import partial
from pathlib import Path

from pysat.card import CardEnc
from pysat.solvers import Minisat22
from timing import ROOT, best_of, seconds

from labkit.checks.cases import make_case_set
from labkit.labs.three_in_a_row.instructor import lines
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.make_boards import make_board
from labkit.labs.three_in_a_row.rows import split_rows
from labkit.reference import threeInARowSolver as reference
from labkit.replay.commands import read_board
from threeInARowBoard import Board


def minisat(size):
    """Return a solving function, with a sequential counter built for each line."""
    rows = [[row * size + column + 1 for column in range(size)] for row in range(size)]
    solver, top = Minisat22(), size * size
    for line in rows + [list(column) for column in zip(*rows, strict=True)]:
        half = CardEnc.equals(line, size // 2, top_id=top)
        top = half.nv
        solver.append_formula(half.clauses)
        for start in range(size - 2):
            three = line[start : start + 3]
            solver.append_formula([three, [-cell for cell in three]])

    def solve(board):
        cells = enumerate("".join(board), start=1)
        solver.solve([cell if color == "B" else -cell for cell, color in cells if color != "-"])
        return split_rows("".join("WB"[v > 0] for v in solver.get_model()[: size * size]), size)

    return solve


def minisat_time(boards):
    return seconds(list, map(minisat(len(boards[0])), boards))


def our_time(boards):
    """Return the seconds to solve the boards and prove each unique, with a cold cache for each."""
    total = 0
    for board in boards:
        for remembering in (lines.fill_hard, lines.fill_easy, lines.is_broken):
            remembering.cache_clear()
        total += seconds(solutions, board)
    return total


def slowest_for_the_reference(boards):
    timed = []
    for name, rows in boards.items():
        reference.isViableLine.cache_clear()
        board = Board(rows)
        timed.append((seconds(reference.findSolution, board), name, board.placements))
    took, name, placements = max(timed)
    median = statistics.median(took for took, _, _ in timed)
    return f"slowest {name}, {took:.2f} s and {placements:,} placements; median {median:.3f} s"


def main():
    if len(sys.argv) > 1:
        table = [line.split("\t") for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
        normal = [board.split("/") for _, level, board, _ in table if level == "normal"]
        small = {name: board.split("/") for name, _, board, _ in table if board.count("/") < 14}
        print("Reference, the file's boards up to 14x14:", slowest_for_the_reference(small))
    else:
        normal = [
            make_board(size, "medium", random.Random(n)) for size in (14, 18) for n in range(12)
        ]
    ours = {path.name: read_board(path) for path in ROOT.glob("boards/*.in")}
    print("Reference, the lab's boards:", slowest_for_the_reference(ours))
    for size in (14, 18):
        boards = [board for board in normal if len(board) == size]
        assert list(map(minisat(size), boards)) == [solutions(board)[0] for board in boards]
        we, they = best_of(7, partial(our_time, boards), partial(minisat_time, boards))
        each = 1000 / len(boards)
        print(f"Size {size}: {we * each:.2f} ms, MiniSat {they * each:.2f}, ratio {we / they:.2f}")
    made = [seconds(make_board, 14, "medium", random.Random(seed)) for seed in range(21)]
    print(f"Making a medium 14x14: median {statistics.median(made):.2f} s")
    for lab in ("three-in-a-row", "sudoku"):
        made = [seconds(make_case_set, lab, str(seed)) for seed in range(11)]
        print(f"A {lab} case set: median {statistics.median(made):.1f} s, most {max(made):.1f} s")


if __name__ == "__main__":
    main()
