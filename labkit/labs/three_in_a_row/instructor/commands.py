"""The commands `solve`, `explain` and `play`."""

import argparse
import sys
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Commands
from labkit.labs.three_in_a_row.instructor.by_hand import by_hand, game
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.explain import cell_name, explain
from labkit.labs.three_in_a_row.rows import read_board
from labkit.paths import find_puzzle
from labkit.replay.commands import hand_over
from labkit.replay.game import play_html
from labkit.replay.page import write_page


def register(commands: Commands) -> None:
    """Add the commands."""
    parser = commands.add_parser("solve", help="solve three-in-a-row boards by deduction")
    parser.add_argument("boards", nargs="+", metavar="BOARD")
    parser.set_defaults(run=solve)

    parser = commands.add_parser("explain", help="solve a three-in-a-row board as a person would")
    parser.add_argument("board", type=Path, metavar="BOARD")
    parser.add_argument("-o", "--output", type=Path, metavar="PAGE", help="write it as a web page")
    parser.set_defaults(run=explain_board)

    parser = commands.add_parser("play", help="solve a three-in-a-row board by hand, with hints")
    parser.add_argument("board", type=Path, metavar="BOARD")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PAGE", help="write it; do not open it"
    )
    parser.set_defaults(run=play)


def solve(arguments: argparse.Namespace) -> int:
    """Print each board's answer and whether it is unique. Returns the worst exit code."""
    worst = 0
    for path in arguments.boards:
        if len(arguments.boards) > 1:
            print(f"{path}:")
        try:
            found = solutions(read_board(find_puzzle(Path(path))))
        except KitError as error:
            print(error, file=sys.stderr)
            worst = 2
            continue
        if found:
            print(*found[0], "unique" if len(found) == 1 else "several solutions", sep="\n")
        else:
            print("no solution")
            worst = max(worst, 1)
    return worst


def explain_board(arguments: argparse.Namespace) -> int:
    """Print the numbered steps, or write them as a page. Returns 1 after a contradiction."""
    rows = read_board(find_puzzle(arguments.board))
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


def play(arguments: argparse.Namespace) -> int:
    """Write a page on which the board is played, and open it unless its name was given."""
    page = play_html(game(read_board(find_puzzle(arguments.board)), arguments.board.name))
    hand_over(page, arguments.output, f"{arguments.board.stem}.play.html", "The board is in")
    return 0
