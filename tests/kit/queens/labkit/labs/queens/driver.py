"""In the child process: calling place_queens, and recording what it does to the board."""

import os
import sys

from labkit.running.child import calls
from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run, flush, send, stop, stop_here
from labkit.running.child.values import show


class Row(list):
    """A row that reports each change."""

    def __setitem__(self, column, symbol):
        if self[column] != symbol:
            super().__setitem__(column, symbol)
            calls.wrote(self.number * len(self) + column, symbol)
            Run.placements += symbol == "Q"
            if Run.placements > Run.job["placements"]:
                stop_here("placements")


def drive():
    """Call place_queens on the job's board."""
    path, names = os.path.join(HOME, Run.job["entry"]), {"__name__": "queens"}
    with open(path, "rb") as file:
        exec(code_of(file.read(), path), names)
    if "place_queens" not in names:
        stop("missing")
    for rows in Run.job["puzzles"]:
        board = [Row(row) for row in rows]
        for number, row in enumerate(board):
            row.number = number
        send("begin")
        calls.start_recording()
        answer = names["place_queens"](board)
        sys.settrace(None)
        flush()
        send({"answer": show(answer), "truthy": bool(answer), "cells": "".join(sum(board, []))})
