"""The program that runs student code. It is copied into a scratch folder, and started there.

It reads job.json and writes one JSON value a line to its standard output, which it first takes
away from the student. It only reports what happened: judging is left to the parent. It imports
nothing of the kit, and little else, because it is started for every check.
"""

from __future__ import annotations

import builtins
import faulthandler
import io
import json
import os
import signal
import site
import sys
import threading
import time
import types
from contextlib import suppress

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from typing import Any, NoReturn

TICK = 0.02
SECONDS_PER_PLACEMENT = 0.001  # a search that is getting somewhere earns more time
PLACEMENTS_AT_IMPORT = 500

EVENTS = os.dup(1)
PID = os.getpid()
WORK = os.getcwd()
with open(sys.argv[1], encoding="utf-8") as job_file:
    JOB = json.load(job_file)
sleep, leave, processor_time, dumps = time.sleep, os._exit, time.process_time, json.dumps


class State:
    """How far the present board, or the whole dialogue, has come."""

    started = 0.0
    placements = 0
    writes = 0
    importing = False


class LeftoverCall(BaseException):
    """Ends a search that a file starts by itself while it is imported."""


def send(event: object) -> None:
    if os.getpid() != PID:  # a copy that the student's code forked
        leave(0)
    os.write(EVENTS, dumps(event).encode() + b"\n")


def flush() -> int:
    """Write out what the student has printed, and return how many bytes that is in all."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    return os.fstat(2).st_size


def stop(ending: str, frames: list[tuple[str, int]], message: str = "") -> NoReturn:
    """Report why the run ends, with the innermost line of the student's own, and exit."""
    own = [
        (os.path.relpath(file, WORK).replace(os.sep, "/"), line)
        for file, line in frames
        if file.startswith(WORK) and not file.endswith("threeInARowBoard.py")
    ]
    file, line = own[-1] if own else ("", 0)
    send({"ending": ending, "message": message[:300], "file": file, "line": line})
    leave(0)


def stop_here(ending: str) -> NoReturn:
    """Stop at whatever line the main thread has reached."""
    frame: types.FrameType | None = sys._current_frames()[threading.main_thread().ident or 0]
    frames = []
    while frame:
        frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    stop(ending, frames[::-1])


def stop_for(error: BaseException) -> NoReturn:
    """Stop because the student's code raised this."""
    RESERVE.clear()
    frames = []
    trace = error.__traceback__
    while trace:
        frames.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    flush()
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 0))
        stop("error", frames, f"{type(error).__name__}: {error.msg}")
    if isinstance(error, SystemExit):
        stop("exit", frames)
    if isinstance(error, MemoryError):
        stop("memory", frames)
    stop("error", frames, f"{type(error).__name__}: {error}")


def watch_the_clock() -> None:
    """Stop a hang. Time is the processor's, so that a busy machine takes none of it away."""
    idle = last = progress_at = 0.0
    progress = (0.0, 0)
    while True:
        # Some operations, such as 9**9**9, keep this thread from running. These alarms do not
        # need it, and go off unless it comes round to put them back.
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_PROF, JOB["seconds"] + 0.1)
        else:
            faulthandler.dump_traceback_later(JOB["seconds"] + 3, exit=True, file=EVENTS)
        sleep(TICK)
        now = processor_time()
        idle, last = (idle + TICK if now - last < TICK / 20 else 0), now
        if progress != (State.started, State.placements):
            progress, progress_at = (State.started, State.placements), now
        unearned = now - State.started - State.placements * SECONDS_PER_PLACEMENT
        if max(idle, now - progress_at, unearned) > JOB["seconds"]:
            stop_here("time")


class Keyboard(io.RawIOBase):
    """Standard input that types the job's lines, one at a time, and reports each request."""

    prompt = ""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        send({"read": flush(), "prompt": self.prompt[:1000]})
        if not JOB["typed"]:
            stop_here("input")
        line = f"{JOB['typed'].pop(0)}\n".encode()
        buffer[: len(line)] = line
        return len(line)

    def input(self, prompt: object = "") -> str:
        self.prompt = str(prompt)
        print(prompt, end="")
        line = sys.stdin.readline()
        self.prompt = ""
        return line.rstrip("\n")


def run_program() -> None:
    """Run the student's file, or package, as Python would from the command line."""
    import runpy

    sys.path.insert(0, WORK)
    entry = JOB["entry"]
    sys.argv = [entry]
    if entry.endswith("/__main__.py"):
        sys.path.insert(1, os.path.join(WORK, os.path.dirname(entry)))
        runpy.run_module(os.path.dirname(entry), run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(os.path.join(WORK, entry), run_name="__main__")
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    flush()
    stop("finished", [])


def run_boards() -> None:
    """Call findSolution on each board, reporting every write as one integer."""
    sys.path.insert(0, WORK)
    from threeInARowBoard import Board, BoardError

    set_cell, get_row, from_file = Board.setCell, Board.getRow, Board.fromFile
    board = None

    def recorded_set_cell(self: Board, row: int, column: int, color: str) -> None:
        before = self.getCell(row, column)
        set_cell(self, row, column, color)
        if self is board and color != before:
            if State.writes == JOB["steps"]:
                stop_here("steps")
            State.writes += 1
            send((row * self.size + column) * 3 + "-BW".index(color))
        State.placements += color != "-" and color != before
        if State.importing and State.placements > PLACEMENTS_AT_IMPORT:
            raise LeftoverCall
        if State.placements > JOB["placements"]:
            stop_here("placements")

    def from_any_folder(path: str) -> Board:
        """Find the lab's boards by name, since a leftover path is from another computer."""
        name = str(path).replace("\\", "/").split("/")[-1]
        try:
            return from_file(path if os.path.exists(path) else os.path.join(WORK, "boards", name))
        except BoardError:
            if State.importing and hasattr(sys.modules["threeInARowSolver"], "findSolution"):
                raise LeftoverCall from None
            raise

    Board.setCell = recorded_set_cell  # type: ignore[method-assign]
    Board.fromFile = staticmethod(from_any_folder)  # type: ignore[assignment, method-assign]
    find_solution = None
    for rows in JOB["boards"]:
        State.started, State.placements, State.writes = processor_time(), 0, 0
        if find_solution is None or JOB["fresh"]:
            find_solution = import_solver()
        send({"begin": True})
        State.started, State.placements = processor_time(), 0
        board = Board(rows)
        answer = find_solution(board)
        flush()
        cells = "".join(get_row(board, row) for row in range(len(rows)))
        send({"answer": repr(answer)[:60], "truthy": bool(answer), "cells": cells})
    leave(0)


def import_solver() -> Any:
    """Import the student's files afresh, and return their findSolution."""
    for name, old in list(sys.modules.items()):
        if str(getattr(old, "__file__", "")).startswith(WORK) and name != "threeInARowBoard":
            del sys.modules[name]
    module = sys.modules["threeInARowSolver"] = types.ModuleType("threeInARowSolver")
    module.__file__ = os.path.join(WORK, JOB["entry"])
    with open(module.__file__, "rb") as file:
        code = compile(file.read(), module.__file__, "exec")
    State.importing = True
    with suppress(LeftoverCall):
        exec(code, vars(module))
    State.importing = False
    if "random" in sys.modules:
        sys.modules["random"].seed(0)  # the same boards must give the same score
    if not callable(getattr(module, "findSolution", None)):
        stop("missing", [])
    return module.findSolution


def prepare() -> None:
    """Set the limits, and give the student's code the surroundings that it expects."""
    os.dup2(2, 1)
    with suppress(ImportError):
        import resource

        for kind, most in ((resource.RLIMIT_AS, "memory"), (resource.RLIMIT_FSIZE, "file_size")):
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (JOB[most], JOB[most]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=watch_the_clock, daemon=True).start()
    keyboard = Keyboard()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(keyboard), encoding="utf-8")
    builtins.input = keyboard.input
    time.sleep = lambda seconds: None  # a pause for the eye costs nothing
    site.setquit()  # exit() and quit(), which Python leaves out along with site-packages
    sys.setrecursionlimit(4000 if sys.version_info >= (3, 11) else 2000)
    del sys.path[0]  # this file's folder


RESERVE = [bytes(4 << 20)]  # given back to make room for reporting a MemoryError

if __name__ == "__main__":
    prepare()
    send({"ready": True})
    try:
        run_boards() if "boards" in JOB else run_program()
    except BaseException as error:
        stop_for(error)
