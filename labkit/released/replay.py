"""Recording a search, without naming the lab."""

from collections.abc import Sequence
from pathlib import Path

from labkit.lab import find_lab, instructor
from labkit.replay.commands import watch
from labkit.replay.page import Replay
from labkit.replay.record import demonstration

watch_either = watch


def record(rows: Sequence[str], name: str, solver: Path, label: str = "") -> Replay:
    return demonstration(find_lab("three-in-a-row"), rows, name, solver, label or solver.name)


def record_sudoku(path: Path) -> Replay:
    lab, model = find_lab("sudoku"), instructor("sudoku").model
    return demonstration(lab, lab.read_puzzle(path), path.name, model, "the reference solver")
