"""In the child process: one probe of a Sudoku program, for the mender's sieve."""

from __future__ import annotations

import builtins
import io
import os
import re
import runpy
import sys
from types import ModuleType

from labkit.mending.child import Halt, Trial, halt, note_ending, sift  # type: ignore[import, unused-ignore]
from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COLOR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_HOMES = [(cell // 9, cell % 9, cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]
_UNITS = [[c for c in range(81) if _HOMES[c][kind] == n] for kind in range(3) for n in range(9)]


class Typist(io.TextIOBase):
    """Standard input, which types a task's lines and keeps what is printed between them."""

    opened: list[str] = []  # the files that were opened after the first line was typed

    def __init__(self, lines: list[str]) -> None:
        self.waiting = lines[::-1]
        self.replies: list[str] = []
        self._screen: Any = sys.stdout.buffer

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        self.take_reply()
        if len(self.replies) == 1:
            Typist.opened = []
        return f"{self.waiting.pop() if self.waiting else halt('input')}\n"

    def input(self, prompt: object = "") -> str:
        return self.readline()[:-1]

    def take_reply(self) -> None:
        self.replies.append(
            _COLOR.sub("", self._screen.getvalue()[-20_000:].decode(errors="replace"))
        )
        self._screen.seek(0)
        self._screen.truncate()


def drive() -> None:
    """Do a job of the sieve."""
    entry = Run.job["entry"]
    sys.argv = [entry]
    sys.path.insert(1, os.path.join(HOME, os.path.dirname(entry)))
    sys.addaudithook(_note_opening)
    sift(attempt)


def attempt(task: dict[str, Any]) -> bool:
    """Return whether the reply to the last path typed is as the task wants.

    It "wants" the file opened, a solution of its "cells", a solution and then the end, or words.
    """
    typist = sys.stdin = Typist(task["typed"])
    builtins.input = typist.input
    ended = True
    try:
        _run_the_program(Run.job["entry"])
    except SystemExit:
        pass
    except BaseException as error:
        sys.settrace(None)
        note_ending(error)
        ended = False
        if isinstance(error, Halt) and str(error) != "input":
            return task["wants"] == "opened" and _was_opened(task["typed"][0])
    typist.take_reply()
    position = len(task["typed"]) - (task["wants"] == "end")
    greeting = set(typist.replies[0].split("\n"))
    reply = "".join(typist.replies[position : position + 1]).split("\n")
    Trial.reply = "\n".join(line for line in reply if line not in greeting)
    said = " ".join(Trial.reply.lower().split())
    if task["wants"] == "opened":
        return _was_opened(task["typed"][0])
    if task["wants"] in ("invalid", "no solution"):
        return task["wants"] in said
    stopped = task["wants"] != "end" or ended and not typist.waiting
    return stopped and _shows_a_solution(reply, task["cells"]) and "no solution" not in said[-200:]


def _run_the_program(entry: str) -> None:
    if entry.endswith("/__main__.py"):
        runpy.run_module(os.path.dirname(entry), run_name="__main__", alter_sys=True)
        return
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = os.path.join(HOME, entry)
    exec(code_of(b"", main.__file__), vars(main))  # the sieve supplies the text


def _note_opening(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open":
        Typist.opened.append(str(arguments[0]))


def _was_opened(name: str) -> bool:
    return HOME + name in map(os.path.abspath, Typist.opened)


def _shows_a_solution(lines: list[str], cells: str) -> bool:
    rows = [digits[-9:] for line in lines if len(digits := re.sub(r"\D", "", line)) >= 9]
    for start in reversed(range(len(rows) - 8)):
        grid = "".join(rows[start : start + 9])
        keeps_the_givens = all(given in ("0", digit) for given, digit in zip(cells, grid))  # noqa: B905
        if "0" not in grid and keeps_the_givens:
            return all(len({grid[cell] for cell in unit}) == 9 for unit in _UNITS)
    return False
