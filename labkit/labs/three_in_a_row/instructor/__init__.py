"""The three-in-a-row solvers and puzzle makers. No handout gets this folder."""

import argparse
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from labkit.checks.cases import Case
from labkit.lab import Commands, Instructor
from labkit.labs.three_in_a_row.instructor import by_hand, commands, handout
from labkit.labs.three_in_a_row.instructor.cases import board_cases
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.make_boards import make_board
from labkit.labs.three_in_a_row.instructor.own import own_case
from labkit.labs.three_in_a_row.rows import file_text, read_board
from labkit.replay.game import game_html
from labkit.running.files import Files


class ThreeInARowInstructor(Instructor):
    """The instructor's side of the lab."""

    model = handout.REFERENCE

    def make_cases(self, rng: random.Random) -> dict[str, list[Case]]:
        return board_cases(rng)

    def solve(self, rows: Sequence[str]) -> list[str] | None:
        return next(iter(solutions(rows, limit=1)), None)

    def own_case(self, path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
        return own_case(path, limits)

    def handout(self) -> Files:
        return handout.files()

    def secrets(self) -> list[Path]:
        return [handout.PLAIN_ANSWER, handout.REFERENCE]

    def playable(self, puzzle: Path) -> str:
        return game_html(by_hand.game(read_board(puzzle), puzzle.name))

    def generate(self, options: argparse.Namespace, rng: random.Random) -> tuple[str, str]:
        size = 6 if options.size is None else options.size
        rows = make_board(size, options.level, rng, options.unsolvable, options.max_placements)
        return file_text(rows), f"{size}x{size}-{{}}.in"

    def register(self, subcommands: Commands, /) -> None:
        commands.register(subcommands)


INSTRUCTOR = ThreeInARowInstructor()
