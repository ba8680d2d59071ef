"""In the child process: one probe of place_queens."""

import os

from labkit.mending.child import halt, sift

from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run


def drive():
    sift(attempt)


def attempt(task):
    path, names = os.path.join(HOME, Run.job["entry"]), {"__name__": "queens"}
    with open(path, "rb") as file:
        exec(code_of(file.read(), path), names)
    if "place_queens" not in names:
        halt("missing")
    board = [["-"] * task["size"] for _ in range(task["size"])]
    if not names["place_queens"](board):
        return not task["solvable"]
    queens = [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == "Q"]
    lines = zip(*((r, c, r + c, r - c) for r, c in queens), strict=True)
    return len(queens) == len(board) and all(len(set(line)) == len(board) for line in lines)
