"""Grading with 8947465's check files, tables and case sets, and with an instructor's own checks.

`python graded_8947465.py KIT`, with a copy of that release, prints graded_8947465.json.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

import samples_sudoku as sudoku  # noqa: E402
import samples_three as three  # noqa: E402

NO_FINAL_CHECK = ("return boardOk(board)", "return True")
NO_UNDO = (three.TRY + three.RESET, three.TRY)
SAMPLES = {
    "wrong solver": ("three_in_a_row", three.plain(NO_FINAL_CHECK, NO_UNDO)),
    "solver": ("three_in_a_row", three.PLAIN),
    "program": ("sudoku", sudoku.PLAIN),
    "wrong program": ("sudoku", sudoku.plain(("digit > 9", "digit > 10"))),
    "solver that does not prune": ("three_in_a_row", three.plain((" and lineOk(board.getColumn(c))", ""))),
    "program that never stops": ("sudoku", sudoku.plain(('not in ("y", "yes")', '== "never"'))),
}  # fmt: skip


def graded(kit, sample):
    """Return the score, the checks that pass, and the whole result. `kit` is written to."""
    lab, program = SAMPLES[sample]
    checks, own = (HERE / f"{lab}_{part}_8947465.py" for part in ("checks", "own_checks"))
    own_text = own.read_text("utf-8")
    (kit / f"tests/labs/test_{lab}.py").write_text(checks.read_text("utf-8") + own_text, "utf-8")
    points = "".join(f"{name} = 1\n" for name in re.findall(r"def test_(\w+)", own_text))
    table = (HERE / f"{lab}_8947465.ini").read_text("utf-8")
    table = table.replace("[points]\n", f"[points]\n{points}")
    table = table.replace("partial_credit = on", "partial_credit = off")
    (kit / f"tests/labs/{lab}.ini").write_text(table, "utf-8")
    with tempfile.TemporaryDirectory() as folder:
        entry = "main.py" if lab == "sudoku" else "threeInARowSolver.py"
        Path(folder, entry).write_text(program, "utf-8")
        outcomes = Path(folder, "outcomes.json")
        command = [sys.executable, "-m", "pytest", f"tests/labs/test_{lab}.py"]
        command += [f"--submission={folder}", f"--outcomes={outcomes}"]
        command += [f"--cases={HERE / f'{lab}_cases_8947465.json'}"]
        done = subprocess.run(command, cwd=kit, capture_output=True, text=True, errors="replace")
        assert outcomes.exists(), done.stdout + done.stderr
        result = json.loads(outcomes.read_bytes())
    passed = [outcome["check"] for outcome in result["outcomes"] if outcome["passed"]]
    return re.findall(r"Score: (\S+)", done.stdout), passed, result


if __name__ == "__main__":
    print(json.dumps({name: graded(Path(sys.argv[1]), name)[:2] for name in SAMPLES}, indent=1))
