"""The instructor's side of a course's own lab. No handout gets this folder."""

import argparse
import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from labkit.case import Case
from labkit.course.own_lab.instructor.maker import PuzzleMaker
from labkit.course.own_lab.instructor.search import Search, TooLong, first_solution, in_every_order
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.lab import OWN_CASES, Instructor, Lab, running_file
from labkit.paths import course_file, kit_file
from labkit.replay.page import page_html
from labkit.replay.record import demonstration
from labkit.running.files import Files
from labkit.running.trace import split_rows

LEEWAY = 5  # a student's search may take so many times the placements of a plain one
MOST_DRAWS = 20  # of a whole set, until one has a puzzle that needs backtracking
MOST_TO_SOLVE = 200_000  # placements
MOST_CHOICES = (
    400  # Python allows 1,000 calls within each other, and a solver may make two for each
)


class OwnInstructor(Instructor):
    """Makes the lab's cases by the course's `lab/cases.py`, and solves them by its rules."""

    def __init__(self, lab: Lab, course: Path) -> None:
        self.model = course / "answer"
        self._lab = lab
        self._course = course

    def make_cases(self, rng: random.Random) -> dict[str, list[Case]]:
        file = self._course / OWN_CASES
        limits = read_table(self._lab.name, course=self._course).limits
        with running_file(file) as run:
            make = run().get("make_cases")
            if make is None:
                raise KitError("there is no function make_cases(maker)")
            maker = PuzzleMaker(self._lab, rng, _most(limits))
            for _ in range(MOST_DRAWS):
                groups = self._groups(make(maker), limits)
                if groups["backtracking"]:
                    return groups
            raise KitError("no puzzle makes every search go back from a dead end; add a harder one")

    def solve(self, rows: Sequence[str]) -> list[str] | None:
        rules, cells = self._lab.rules(len(rows)), "".join(rows)
        if any(rules.all_breaches(cells)):
            return None
        try:
            return split_rows(first_solution(rules, cells, MOST_TO_SOLVE), len(rows)) or None
        except (TooLong, RecursionError):
            raise KitError("this board takes a plain search too long; add some givens") from None

    def own_case(self, path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
        rows = self._lab.read_puzzle(path)
        try:
            case = self._case(rows, limits)
        except KitError as error:
            raise KitError(f"{path}: {error}") from None
        return "large" if case.solvable else "unsolvable", case

    def handout(self) -> Files:
        lab = self._lab
        if not course_file(f"handout/{lab.starter}"):
            raise KitError(
                f"{self._course / 'handout' / lab.starter} is missing: it is the starter"
            )
        if not any(self.secrets()):
            raise KitError(f"{self.model / lab.starter} is missing: it is the model answer")
        samples = {path.name: lab.read_puzzle(path) for path in lab.samples().values()}
        name = next((name for name, rows in samples.items() if self.solve(rows)), None)
        if name is None:
            suffix = Path(lab.puzzles).suffix
            raise KitError(
                f"{self._course / 'boards'} needs a solvable example, as a {suffix} file"
            )
        search = demonstration(lab, samples[name], name, "a finished program")
        files = {name: kit_file(name).read_bytes() for name in (lab.starter, *lab.given)}
        return files | {"example-search.html": page_html(search).encode()}

    def generate(self, options: argparse.Namespace, rng: random.Random) -> tuple[str, str]:
        size = options.size or 6
        maker = PuzzleMaker(self._lab, rng, MOST_TO_SOLVE // 100)
        rows = maker.unsolvable(size) if options.unsolvable else maker.puzzle(size)
        return self._lab.file_text(rows), f"{size}x{size}-{{}}{Path(self._lab.puzzles).suffix}"

    def _case(self, rows: Sequence[str], limits: Mapping[str, float]) -> Case:
        """Return a puzzle as a case. Raises KitError if a right solver could fail on it."""
        rows = list(rows)
        if not rows or any(len(row) != len(rows) or row.strip(self._lab.symbols) for row in rows):
            raise KitError(f"{rows} is not a square of {' '.join(self._lab.symbols)}")
        if len(list(self._lab.rules(len(rows)).open_choices("".join(rows)))) > MOST_CHOICES:
            raise KitError(f"with over {MOST_CHOICES} cells to fill, a solver may recurse too deep")
        searches = self._searches(rows, limits)
        return Case(rows, bool(self.solve(rows)), max(search.placements for search in searches))

    def _searches(self, rows: Sequence[str], limits: Mapping[str, float]) -> list[Search]:
        """Return a finished search of a puzzle in each usual order. Raises KitError."""
        most = _most(limits)
        try:
            return in_every_order(self._lab.rules(len(rows)), "".join(rows), most)
        except TooLong:
            raise KitError(
                f"a plain solver may need over {most:,} placements on {' '.join(rows)}, which is "
                "too near the limit. Add some givens, or raise placements under [limits]"
            ) from None

    def _groups(
        self, made: Mapping[str, Iterable[Sequence[str]]], limits: Mapping[str, float]
    ) -> dict[str, list[Case]]:
        """Return the course's groups, after the two more that the standard checks use."""
        groups = {name: [self._case(rows, limits) for rows in made[name]] for name in made}
        for name in ("small", "large", "unsolvable"):
            if not groups.get(name):
                raise KitError(f'make_cases must give some puzzles as "{name}"')
            for case in groups[name]:
                if case.solvable == (name == "unsolvable"):
                    has = "a" if case.solvable else "no"
                    raise KitError(f'{" ".join(case.rows)} has {has} solution, but is in "{name}"')
        backtracking = [
            case
            for case in (*groups["small"], *groups["large"], *groups["unsolvable"])
            if all(search.has_gone_back for search in self._searches(case.rows, limits))
        ]
        return {"easy": groups["small"][:1], "backtracking": backtracking} | groups


def _most(limits: Mapping[str, float]) -> int:
    """Return the most placements that a plain search may need on a fair case."""
    return int(limits["placements"] / LEEWAY)
