"""Recording a search, without naming the lab. These pages hold none of the solver's code."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from labkit.lab import find_lab
from labkit.replay.commands import watch
from labkit.replay.ending import cut_off
from labkit.replay.page import MAX_STEPS, Replay
from labkit.replay.record import LIMITS, demonstration, replay_of
from labkit.running.locating import load_submission
from labkit.running.runs import Runner

CUT_OFF = cut_off(MAX_STEPS)
watch_either = watch


def record(rows: Sequence[str], name: str, solver: Path, label: str = "") -> Replay:
    lab = find_lab("three-in-a-row")
    with closing(Runner(lab, load_submission(lab.name, solver), LIMITS)) as runner:
        trace = lab.trace(runner, rows, 2 * MAX_STEPS, steps=MAX_STEPS)
        replay = replay_of(runner, trace, name, label or solver.name)
    return replace(replay, output=trace.output)


def record_sudoku(path: Path) -> Replay:
    lab = find_lab("sudoku")
    return demonstration(lab, lab.read_puzzle(path), path.name, "the reference solver")
