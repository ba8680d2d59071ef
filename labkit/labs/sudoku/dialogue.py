"""A Sudoku program under test: typing to it, and judging its replies by the rules."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NoReturn

from labkit.checks.cases import Case, CaseSet
from labkit.checks.examiner import Examiner
from labkit.checks.results import CheckFailed, Failure
from labkit.labs.sudoku.conversation import Conversation, Reply, converse
from labkit.labs.sudoku.design import Design
from labkit.running.runs import Runner
from labkit.running.trace import Ending

_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_UNITS: dict[str, list[Sequence[int]]] = {
    "row": [range(9 * row, 9 * row + 9) for row in range(9)],
    "column": [range(column, 81, 9) for column in range(9)],
    "box": [
        [box // 3 * 27 + box % 3 * 3 + cell // 3 * 9 + cell % 3 for cell in range(9)]
        for box in range(9)
    ],
}


class ProgramUnderTest(Examiner):
    """A student's Sudoku program. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet) -> None:
        self._runner = runner
        self._easy = cases.groups["easy"][0]
        self._script: tuple[Case | str, ...] = ()
        self._talk: Conversation

    @cached_property
    def design(self) -> Design:
        """The program's syntax trees. Raises SyntaxError if one of its modules has one."""
        return Design(self._runner.submission)

    def why_it_cannot_start(self) -> str:
        try:
            _ = self.design
        except SyntaxError as error:
            message = f"{type(error).__name__}: {error.msg}"
            ending = Ending("error", message, error.filename or "", error.lineno or 0)
            return f"The program {self._runner.describe(ending)}"
        return ""

    def type(self, *script: Case | str) -> None:
        """Start the program, and type each line when asked. A Case is typed as a file's path."""
        self._script = script
        self._talk = self._converse(script)

    def must_solve(self, case: Case, context: str = "") -> None:
        """Fail unless the reply to this case's path holds its solution."""
        reply = self._reply_to(case, context)
        cause = ""
        fault = _fault_in_grid(case, reply.text)
        # What is said during the search, before the answer is shown, is not the verdict.
        last_words = re.split(r"(?m)^(?:[^\d\n]*\d){9}", reply.text[-200_000:])[-1]
        denies = self._says(
            reply if fault is not None else Reply(last_words, reply.prompt), "no solution"
        )
        if fault is None and not denies:
            return
        self._fail_if_cut_short(reply)
        if fault is None:
            sentence = 'The program printed the solution, but also said "no solution".'
            cause = "the search goes on after it succeeds: the recursive call's result is ignored."
        elif denies:
            sentence = 'The program said "no solution", but this puzzle has one.'
            cause = self._cause_of_giving_up()
        elif fault:
            sentence = f"The program printed a grid, but {fault}."
            if " twice in " in fault:
                cause = f"the candidates ignore the {fault.split()[-2]}."
        else:
            sentence = "The program printed no grid: nine lines that each end in a row's digits."
        self._fail(context + sentence, cause, reply)

    def must_say(self, case: Case, words: str, because: str) -> None:
        """Fail unless the reply to this case has these words, and a good puzzle's does not."""
        reply = self._reply_to(case)
        usual = self._usual_reply
        if self._says(usual, words) and _fault_in_grid(self._easy, usual.text) is not None:
            self._script = (self._easy, "N")
            self._fail(f'The program says "{words}" even for a good, easy puzzle.', "", usual)
        # Lines that a good puzzle gets too, such as prompts, are no reply to this one.
        news = _plain(self._without(reply.text, usual.text))
        if words in news:
            return
        self._fail_if_cut_short(reply)
        if words in _plain(self._without(reply.text)):
            self._fail(f'The program says "{words}" for a good puzzle in the same way.', "", reply)
        filled = any(grid.count("0") <= 1 for grid in _grids(reply.text))  # a 10 has one
        cause = ""
        if words == "invalid" and (filled or "no solution" in news):
            cause = f"nothing checks for {because}: the search was run."
        elif words == "no solution" and not filled and not re.search("[a-z]", news):
            cause = "the search's False is never reported."
        self._fail(f'The reply to a puzzle with {because} lacks "{words}".', cause, reply)

    def must_have_stopped(self) -> None:
        """Fail unless the program read every typed line, and then ended."""
        last = self._talk.replies[-1]
        if self._talk.ending.kind == "input":
            self._fail(f"After {self._script[-1]!r} the program asked for more input.", "", last)
        self._fail_if_cut_short(last)
        if len(self._talk.replies) <= len(self._script):
            self._fail("The program ended without asking whether to continue.", "", last)

    @cached_property
    def _usual_reply(self) -> Reply:
        """The reply to an easy puzzle."""
        return self._first_reply(self._easy)

    def _first_reply(self, case: Case) -> Reply:
        replies = self._converse((case, "N")).replies
        return replies[1] if len(replies) > 1 else Reply("", None)

    def _converse(self, script: tuple[Case | str, ...]) -> Conversation:
        typed = [
            line if isinstance(line, str) else f"puzzle{number}.txt"
            for number, line in enumerate(script, start=1)
        ]
        files = {
            name: _file_text(case).encode()
            for name, case in zip(typed, script, strict=True)
            if isinstance(case, Case)
        }
        return converse(self._runner, typed, files)

    def _reply_to(self, case: Case, context: str = "") -> Reply:
        position = self._script.index(case) + 1
        if position >= len(self._talk.replies):
            last = self._talk.replies[-1]
            self._fail_if_cut_short(last)
            self._fail(f"{context}The program ended without reading the path.", "", last)
        return self._talk.replies[position]

    def _without(self, text: str, usual: str = "") -> str:
        """Return the lines of `text` that are neither in `usual` nor in the greeting."""
        known = {line.strip() for line in f"{usual}\n{self._talk.replies[0].text}".split("\n")}
        return "\n".join(line for line in text.split("\n") if line.strip() not in known)

    def _says(self, reply: Reply, words: str) -> bool:
        """Return whether a reply has these words, leaving out the question that it ends with."""
        text = reply.text
        if reply.prompt is not None:
            text = text.removesuffix(reply.prompt)
            if not re.search(r"\w", reply.prompt):  # then the question was the last line printed
                text = text.rstrip().rpartition("\n")[0]
        return words in _plain(self._without(text))

    def _cause_of_giving_up(self) -> str:
        """Try puzzles in which every open cell has one candidate, to see how far it gets."""
        if _fault_in_grid(self._easy, self._usual_reply.text) is None:
            return (
                "it solves a puzzle in which every cell has one candidate, so the fault is in "
                "taking a digit back and trying the next."
            )
        rows = [row if "9" in row else row.replace("0", "9") for row in self._easy.rows]
        no_nines = Case(rows, solvable=True)
        if _fault_in_grid(no_nines, self._first_reply(no_nines).text) is None:
            return "the digit 9 is never tried: it solves a puzzle that is missing no 9."
        return ""

    def _fail_if_cut_short(self, reply: Reply) -> None:
        """Fail if the program crashed or was stopped during this reply."""
        ending = self._talk.ending
        if reply.prompt is None and ending.kind not in ("finished", "exit"):
            sentence = f"The program {self._runner.describe(ending)}"
            cause = ""
            if ending.message.startswith("RecursionError"):
                cause = "the recursion does not move on: each call must work on a new open cell."
            self._fail(sentence, cause, reply, sentence if ending.kind == "error" else ending.kind)

    def _fail(self, sentence: str, cause: str, reply: Reply, root: str = "") -> NoReturn:
        files: dict[str, str] = {}
        typed = []
        for line in self._script:
            if isinstance(line, Case):
                name = f"{self.check.replace('_', '-')}-{len(files) + 1}.txt"
                files[name] = _file_text(line)
                typed.append("{folder}" + name)
            else:
                typed.append(line)
        screen = ""
        for said, line in zip(self._talk.replies, [*typed, ""], strict=False):
            screen += said.text[-4000:]
            if said is reply:
                break
            screen += f"{line.removeprefix('{folder}')}\n"
        else:  # the reply is from another run
            screen = reply.text[-4000:]
        printed = _ESCAPE_CODE.sub("", screen).strip("\n").split("\n")[-18:]
        picture = "".join(f"{name}:\n{text}\n" for name, text in files.items())
        picture += "The end of the dialogue:\n" + "\n".join(f"| {line[:100]}" for line in printed)
        command = f"Try it: run your program and type, in turn:  {'  '.join(typed)}"
        raise CheckFailed(Failure(sentence, picture, cause, files, [command], root or cause))


def _file_text(case: Case) -> str:
    return "\n".join(case.rows) + "\n"


def _plain(text: str) -> str:
    """Return text in lower case, with no colors and single spaces."""
    return " ".join(_ESCAPE_CODE.sub("", text).lower().split())


def _grids(text: str) -> list[str]:
    """Return the 81 digits of each run of nine lines that end in nine digits, last first."""
    lines = (
        re.sub("[^0-9]", "", line) for line in _ESCAPE_CODE.sub("", text[-200_000:]).split("\n")
    )
    rows = [digits[-9:] for digits in lines if len(digits) >= 9]
    return ["".join(rows[start : start + 9]) for start in reversed(range(len(rows) - 8))]


def _fault_in_grid(case: Case, text: str) -> str | None:
    """Return None if the text shows a solution, else its last grid's fault, or "" for no grid."""
    faults = [_fault(" ".join(case.rows).split(), grid) for grid in _grids(text)]
    return None if None in faults else faults[0] if faults else ""


def _fault(givens: list[str], grid: str) -> str | None:
    for index, (given, digit) in enumerate(zip(givens, grid, strict=True)):
        if digit == "0" or given not in ("0", digit):
            what = "is still open" if digit == "0" else f"has lost its given {given}"
            return f"row {index // 9 + 1}, column {index % 9 + 1} {what}"
    for kind, units in _UNITS.items():
        for number, unit in enumerate(units, start=1):
            digits = [grid[index] for index in unit]
            if len(set(digits)) < 9:
                return f"{max(digits, key=digits.count)} is twice in {kind} {number}"
    return None
