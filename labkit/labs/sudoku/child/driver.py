"""In the child process: running a whole program, as Python would from the command line."""

from __future__ import annotations

import os
import runpy
import sys
from types import ModuleType

from labkit.labs.sudoku.child.follow import Follower
from labkit.labs.sudoku.child.storage import send_grids
from labkit.labs.sudoku.child.survey import Survey
from labkit.labs.sudoku.child.usage import Usage
from labkit.running.child import calls, evaluations, hooks
from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run, flush, own_frames, place, send, stop, stop_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_ROUNDS = 200  # more than printing a puzzle cell by cell takes, even twice


class Rereading:
    """The rounds of a loop that opens the typed file, prints, and opens it again."""

    where = (0, 0)  # how many lines had been typed, and how many calls were running
    printed = rounds = 0


def drive() -> None:
    """Run the student's file or package to its end."""
    entry = Run.job["entry"]
    sys.argv = [entry]
    Rereading.rounds = 0
    name = "program" if Run.job.get("imported") else "__main__"
    sys.addaudithook(_tell_of_files)
    if Run.job.get("usage") or Run.job.get("shallow"):
        calls.limit_recursion(81)
    if Run.job.get("usage"):
        hooks.profile(Usage().on_event)
    if entry.endswith("/__main__.py"):
        sys.path.insert(1, os.path.join(HOME, os.path.dirname(entry)))
        runpy.run_module(os.path.dirname(entry), run_name=name, alter_sys=True)
    else:
        main = sys.modules[name] = ModuleType(name)
        main.__file__ = os.path.join(HOME, entry)
        with open(main.__file__, "rb") as file:
            code = code_of(file.read(), main.__file__)
        exec(code, vars(main))
    if threading := sys.modules.get("threading"):
        for thread in getattr(threading, "enumerate", list)():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    hooks.release()
    flush()
    stop("finished")


def _tell_of_files(event: str, arguments: tuple[Any, ...]) -> None:
    """Report each try to open a file whose name was typed, and start on the one to be watched."""
    if event != "open" or not Run.lines_read or not isinstance(arguments[0], str | os.PathLike):
        return
    path, typed = os.fspath(arguments[0]), Run.job["typed"][Run.lines_read - 1]
    if not typed.endswith(".txt") or typed[:-4].lower() not in str(path).lower():
        return
    is_there = os.path.isfile(path)
    send(("opened", str(path).removeprefix(HOME), is_there, *place(sys._getframe())))
    _count_a_round()
    if is_there and typed == Run.job.get("watched"):
        Run.job["watched"] = None
        del Run.job["typed"][Run.lines_read :]
        evaluations.begin()
        calls.limit_recursion(81)
        if "evaluations" in Run.job:
            Run.at_the_end.append(send_grids)
        watcher = Follower() if "search" in Run.job else Survey()
        hooks.trace(watcher.on_call, in_threads=True)


def _count_a_round() -> None:
    """Stop a program that answers the same file for ever. A search would change its depth."""
    where, printed = (Run.lines_read, len(own_frames(sys._getframe()))), flush()
    is_another_round = where == Rereading.where and printed > Rereading.printed
    Rereading.rounds = Rereading.rounds + 1 if is_another_round else 0
    Rereading.where, Rereading.printed = where, printed
    if Rereading.rounds == MOST_ROUNDS:
        stop_here("rereading")
