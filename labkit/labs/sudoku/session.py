"""One dialogue with a program: the script that was typed, and how to show what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.case import Case
from labkit.labs.sudoku import replies
from labkit.labs.sudoku.conversation import Conversation, Reply, converse
from labkit.labs.sudoku.puzzles import file_text, first_repeat
from labkit.running.runs import Runner

BY_HAND = "To see it, run your program and type, in turn:  "
SHOWN_LINES, SHOWN_WIDTH = 16, 90
LONGEST_PART = 4000  # characters, at each end of a reply
Script = Sequence[Case | str]  # a Case is typed as the path of its file


def values_of(case: Case) -> list[str]:
    """Return the 81 numbers of a case."""
    return [value for row in case.rows for value in (row.split() if " " in row else row)]


def case_of(cells: Sequence[str], solvable: bool) -> Case:
    """Return the case for 81 numbers."""
    return Case(file_text(cells).splitlines(), solvable)


def is_valid(case: Case) -> bool:
    """Return whether a puzzle has no value above 9, and no repeat."""
    values = values_of(case)
    return all(len(value) == 1 for value in values) and not first_repeat(values)


def what_it_holds(case: Case) -> str:
    """Return the stem of a file name that says what a puzzle is."""
    values = values_of(case)
    if any(len(value) > 1 for value in values):
        return "value-above-9"
    if repeat := first_repeat(values):
        return f"repeat-in-{repeat.unit.kind}"
    if not case.solvable:
        return "no-solution"
    return f"solvable-{values.count('0')}-open"


@dataclass(frozen=True)
class Session:
    """A script, and the conversation that it led to."""

    script: Script
    talk: Conversation

    @classmethod
    def held(cls, runner: Runner, script: Script) -> "Session":
        """Run a program on a script. The names that are typed tell it nothing of the puzzles."""
        return cls(script, converse(runner, *typed_and_files(script)))

    @property
    def greeting(self) -> str:
        return self.talk.replies[0].text

    def position(self, case: Case) -> int:
        """Return the number of the last line that is this case's path, from 1."""
        return len(self.script) - list(reversed(self.script)).index(case)

    def reply(self, position: int) -> Reply | None:
        """Return the reply to a line, or None if the program never read it."""
        return self.talk.replies[position] if position < len(self.talk.replies) else None

    def was_cut_short(self, reply: Reply) -> bool:
        """Return whether the program crashed or was stopped during this reply."""
        return reply.prompt is None and self.talk.ending.kind not in ("finished", "exit")

    def screen(self, until: int, names: dict[int, str]) -> str:
        """Return the dialogue up to the reply to a line. `names` are the files', by line."""
        text = ""
        for number, reply in enumerate(self.talk.replies[: until + 1]):
            if number:
                text += f"{_typed(self.script[number - 1], number)}\n"
            text += _shortened(reply.text)
        for number, name in names.items():
            text = text.replace(_typed(self.script[number - 1], number), name)
        lines = [line.rstrip() for line in replies.uncolored(text).split("\n") if line.strip()]
        if len(lines) > SHOWN_LINES:
            lines[3 : 4 - SHOWN_LINES] = ["..."]
        return "\n".join(f"| {line[:SHOWN_WIDTH]}" for line in lines)


def _shortened(text: str) -> str:
    """Return a reply less the middle of a long one, which is never shown."""
    if len(text) <= 2 * LONGEST_PART:
        return text
    return f"{text[:LONGEST_PART]}\n{text[-LONGEST_PART:]}"


def typed_and_files(script: Script) -> tuple[list[str], dict[str, bytes]]:
    """Return the lines to type for a script, and the files that they name."""
    typed = [_typed(line, number) for number, line in enumerate(script, start=1)]
    cases = {name: case for name, case in zip(typed, script, strict=True) if isinstance(case, Case)}
    return typed, {name: file_text(values_of(case)).encode() for name, case in cases.items()}


def _typed(line: Case | str, number: int) -> str:
    return line if isinstance(line, str) else f"puzzle{number}.txt"
