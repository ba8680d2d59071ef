"""`PuzzleLab`: a whole lab, from the cells and the rules of its puzzle."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from labkit.course.own_lab.board import EMPTY
from labkit.course.own_lab.causes import CellsDiagnoser, PlacesDiagnoser
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.rules import Rule, Rules, Unit, rows_and_columns
from labkit.diagnosis.wording import Wording
from labkit.errors import KitError
from labkit.lab import FUNCTION_DRIVER, Lab, kit_labs
from labkit.paths import PLAIN_BOARD, InUse, course_file, kit_files
from labkit.running.files import Files
from labkit.running.ranking import rank_solvers
from labkit.running.runs import Runner
from labkit.running.submission import Ranks
from labkit.text import counted, decode

# In place of the words that take a choice to be that of a value for a cell.
_FOR_ONE_IN_EACH = Wording(
    headlines={
        "missed-value": "Your search never tried the place that fits.",
        "unfinished": "Your search reported success before it was done.",
    },
    sentences={
        "tried only": "{symbol} in {cell:cell} fits a solution, but the search went back without "
        "placing it.",
        "still empty": "{unit:Unit} had no {value}.",
    },
    steps={"backtracks": "Tries another place after a dead end"},
)


class PuzzleLab(Lab):
    """A lab in which students complete one function that fills a square Board by backtracking."""

    def __init__(
        self,
        name: str,
        *,
        rules: Sequence[Rule] | Callable[[int], Sequence[Rule]],
        based_on: str = "",
        starter: str = "",
        function: str = "",
        symbols: Mapping[str, str] | None = None,
        units: Callable[[int], Iterable[Unit]] = lambda size: (),
        one_in_each: str = "",
        steps: Mapping[str, str] | None = None,
    ) -> None:
        """Each argument is explained in docs/own-lab.md. Raises KitError for one that is wrong."""
        self.name = name
        self._base = _lab_to_build_on(based_on) if based_on else None
        self._own_rules = rules
        self._own_units = units
        self._one_in_each = one_in_each
        self._rules_of = cache(self._make_rules)
        if self._base and symbols:
            raise KitError(f"a lab that is based on {based_on} has that lab's symbols")
        if self._base:
            self._take_from(self._base)
        else:
            self._take_symbols(symbols or {})
        self.starter = starter or (self._base.starter if self._base else "")
        self.function = function or (self._base.function if self._base else "")
        self.given = (f"{self.driver[0]}.py",)
        self.wording = self._wording(steps or {})
        self._require_sense()

    def rules(self, size: int) -> Rules:
        return self._rules_of(size)

    def symbol_name(self, symbol: str) -> str:
        return self._names[symbol]

    def style_sheet(self) -> Path | None:
        return course_file("lab/drawing.css") or (self._base.style_sheet() if self._base else None)

    def samples(self) -> dict[str, Path]:
        pattern = PurePosixPath(self.puzzles)
        own = sorted(InUse.course.glob(f"boards/{pattern.name}")) if InUse.course else []
        named = {f"{pattern.parent}/{path.name}": path for path in own if path.stem != "README"}
        return kit_files(self.puzzles) | named

    def read_puzzle(self, path: Path) -> list[str]:
        if self._base:
            return self._base.read_puzzle(path)
        try:
            return self._rows_in(decode(path.read_bytes()), path)
        except OSError as error:
            raise KitError(f"{path}: {error.strerror}") from None

    def file_text(self, rows: Sequence[str], /) -> str:
        return self._base.file_text(rows) if self._base else "\n".join([*rows, ""])

    def rank(self, files: Files) -> Ranks:
        return rank_solvers(files, self.starter, self.function, self.given, self.is_unwritten)

    def diagnoser(self, runner: Runner) -> Diagnoser:
        return (PlacesDiagnoser if self._one_in_each else CellsDiagnoser)(runner, self.wording)

    def _take_from(self, base: Lab) -> None:
        self.symbols, self.driver = base.symbols, base.driver
        self.packages = (base.name,)
        self.puzzles = f"boards/{self.name}/{PurePosixPath(base.puzzles).name}"
        self._names = {symbol: base.symbol_name(symbol) for symbol in base.symbols[1:]}

    def _take_symbols(self, names: Mapping[str, str]) -> None:
        if not names or not all(re.fullmatch("[A-Za-z0-9]", str(symbol)) for symbol in names):
            raise KitError('symbols must name each letter or digit of the puzzle: {"Q": "queen"}')
        self._names = {str(symbol): name for symbol, name in names.items()}
        self.symbols = EMPTY + "".join(self._names)
        self.driver = (PLAIN_BOARD.stem, FUNCTION_DRIVER)
        self.puzzles = f"boards/{self.name}/*.txt"

    def _wording(self, titles: Mapping[str, str]) -> Wording:
        wording = self._base.wording if self._base else Wording()
        steps = {
            f"rule {rule}": title.replace("{", "{{").replace("}", "}}")
            for rule, title in titles.items()
        }
        if self._one_in_each:
            wording = _FOR_ONE_IN_EACH
            steps["fills"] = f"Reaches every {self._one_in_each}"
        if len(self._names) == 1:
            wording = replace(
                wording, terms={**wording.terms, "value": self._names[self.symbols[1]]}
            )
        return replace(wording, steps={**wording.steps, **steps})

    def _make_rules(self, size: int) -> Rules:
        plain = Rules(size, self.symbols, rows_and_columns(size), ())
        base = self._base.rules(size) if self._base else plain
        own = self._own_rules(size) if callable(self._own_rules) else self._own_rules
        units = (*base.units, *self._own_units(size))
        return replace(base, units=units, rules=(*base.rules, *own), one_in=self._one_in_each)

    def _require_sense(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", self.name) or self.name in kit_labs():
            raise KitError(f"{self.name!r} must be a new name, in small letters, like n-queens")
        if not re.fullmatch(r"[A-Za-z_]\w*\.py", self.starter) or self.starter in self.given:
            raise KitError('starter must name the file that students complete, like "queens.py"')
        if not self.function.isidentifier():
            raise KitError('function must name what students write, like "placeQueens"')
        rules = self.rules(4)
        kinds = sorted({unit.kind for unit in rules.units})
        for kind in (self._one_in_each, *(kind for rule in rules.rules for kind in rule.kinds)):
            if kind and kind not in kinds:
                raise KitError(f"there is no unit of the kind {kind!r}, only: {', '.join(kinds)}")
        for rule in rules.rules:
            if re.search(rule.pattern, EMPTY * 4):
                raise KitError(f"even an empty line breaks the rule {rule.name}")

    def _rows_in(self, text: str, path: Path) -> list[str]:
        """Return the rows in a file, which may have spaces, # notes, and dots for empty cells."""
        rows: dict[int, str] = {}
        for number, line in enumerate(text.split("\n"), start=1):
            if cells := re.sub(r"#.*|[\s,;|]", "", line):
                rows[number] = "".join(
                    self._symbol(cell, f"{path}, line {number}") for cell in cells
                )
        if not rows:
            raise KitError(f"{path}: found no rows")
        for number, row in rows.items():
            if len(row) != len(rows):
                raise KitError(
                    f"{path}, line {number}: this row has {counted(len(row), 'cell')}, "
                    f"but the board has {counted(len(rows), 'row')}"
                )
        return list(rows.values())

    def _symbol(self, cell: str, place: str) -> str:
        for symbol in (cell, cell.swapcase(), EMPTY if cell in "._" else cell):
            if symbol in self.symbols:
                return symbol
        raise KitError(f"{place}: found {cell!r}, but a cell is one of {' '.join(self.symbols)}")


def _lab_to_build_on(name: str) -> Lab:
    fitting = {lab.name: lab for lab in kit_labs().values() if FUNCTION_DRIVER in lab.driver}
    if name not in fitting:
        raise KitError(f"based_on is {name!r}, but must be {' or '.join(fitting)}")
    return fitting[name]
