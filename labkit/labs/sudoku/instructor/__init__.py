"""The Sudoku puzzle makers. No handout gets this folder."""

import argparse
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

from labkit.checks.cases import Case
from labkit.errors import KitError
from labkit.lab import Instructor
from labkit.labs.sudoku import LAB
from labkit.labs.sudoku.instructor.cases import sudoku_cases
from labkit.labs.sudoku.instructor.make_sudoku import make_sudoku
from labkit.labs.sudoku.instructor.model_trace import model_trace
from labkit.labs.sudoku.instructor.own import own_case
from labkit.paths import ROOT, kit_file
from labkit.replay.page import page_html
from labkit.replay.record import demonstration
from labkit.running.files import Files
from labkit.running.runs import Runner
from labkit.running.trace import Trace, split_rows
from labkit.text import decode
from sudoku import Board, FastSolver

FEW_OPEN = (0, 16, 40, 65, 80)  # cells of a first puzzle, which meets no dead end


class SudokuInstructor(Instructor):
    """The instructor's side of the lab."""

    model = ROOT / "sudoku"

    def make_cases(self, rng: random.Random) -> dict[str, list[Case]]:
        return sudoku_cases(rng)

    def solve(self, rows: Sequence[str]) -> list[str] | None:
        answer = FastSolver("".join(rows)).solve()
        return split_rows(answer, 9) if answer else None

    def own_case(self, path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
        return own_case(path, limits)

    def model_trace(self, runner: Runner, rows: Sequence[str], steps: int, /) -> Trace:
        return model_trace(rows, steps)

    def handout(self) -> Files:
        example = kit_file("boards/sudoku/valid.txt")
        rows = LAB.read_puzzle(example)
        search = demonstration(LAB, rows, example.name, "a finished program")
        starter = decode(Path(__file__).with_name("main.txt").read_bytes())
        answer = "".join(self.solve(rows) or ())
        few_open = ["0" if cell in FEW_OPEN else digit for cell, digit in enumerate(answer)]
        return {
            "main.py": starter.encode(),
            "example-search.html": page_html(search).encode(),
            "boards/sudoku/few-open.txt": LAB.file_text(few_open).encode(),
        }

    def generate(self, options: argparse.Namespace, rng: random.Random) -> tuple[str, str]:
        if options.size not in (None, 9) or options.max_placements:
            raise KitError("--size and --max-placements are for three in a row; a Sudoku is 9x9")
        return f"{Board(make_sudoku(options.level, rng, options.unsolvable))}\n", "sudoku-{}.txt"


INSTRUCTOR = SudokuInstructor()
