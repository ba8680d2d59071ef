"""The command `explain`, and `watch` for Sudoku files."""

import argparse
import re
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Commands
from labkit.labs.sudoku.instructor.replay import record_sudoku
from labkit.labs.three_in_a_row.instructor.by_hand import by_hand
from labkit.labs.three_in_a_row.instructor.explain import cell_name, explain
from labkit.replay.commands import present, read_board, watch
from labkit.replay.page import write_page
from labkit.text import decode


def register(commands: Commands) -> None:
    """Add `explain`, and widen `watch`, which students get for three in a row alone."""
    commands.choices["watch"].set_defaults(run=watch_either)
    parser = commands.add_parser("explain", help="solve a three-in-a-row board as a person would")
    parser.add_argument("board", type=Path, metavar="BOARD")
    parser.add_argument("-o", "--output", type=Path, metavar="PAGE", help="write it as a web page")
    parser.set_defaults(run=explain_board)


def watch_either(arguments: argparse.Namespace) -> int:
    """Replay a search on a board or on a Sudoku, whichever the file holds."""
    try:
        read_board(arguments.file)
    except KitError:
        with open(arguments.file, "rb") as file:
            if len(re.findall(r"\d", decode(file.read(4096)))) < 9:
                raise
        if arguments.solver:
            raise KitError("--solver is for three in a row; a Sudoku replays our Solver") from None
        return present(record_sudoku(arguments.file), arguments)
    return watch(arguments)


def explain_board(arguments: argparse.Namespace) -> int:
    """Print the numbered steps, or write them as a page. Returns 1 after a contradiction."""
    rows = read_board(arguments.board)
    explanation = explain(rows)
    if arguments.output:
        write_page(by_hand(rows, arguments.board.name, explanation), arguments.output)
        print(f"{explanation.ending}\nThe steps are in {arguments.output}")
    else:
        for number, step in enumerate(explanation.steps, start=1):
            cells = "; ".join(map(cell_name, step.cells))
            print(f"{number}. {step.color} at {cells} ({step.level}: {step.rule})")
            print(f"{' ' * len(str(number))}  {step.sentence}")
        print(explanation.ending, *explanation.rows, sep="\n")
    return int(explanation.outcome == "contradiction")
