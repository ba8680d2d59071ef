"""threeInARowMain.py, driven through a pipe and through a terminal."""

import ast
import os
import select
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from samples_three import PLAIN, RESET, plain
from support import ANSWER, BOARDS, ROOT, run, write
from threeInARowMain import typedPath

MAIN = ROOT / "threeInARowMain.py"
EXAMPLE = BOARDS / "example-6x6.in"


@pytest.fixture
def lab(tmp_path):
    """A folder with only the three files and one board."""
    for path in (*ROOT.glob("threeInARow*.py"), EXAMPLE):
        shutil.copy(path, tmp_path)
    return tmp_path


def test_a_fresh_clone_demonstrates_the_reference_with_nothing_installed():
    done = run("-S", MAIN, typed="nothing.in\n\n99\n6\n")
    assert done.returncode == 0
    assert "allBlank14.in  (the stretch goal)" in done.stdout
    assert "still the skeleton" in done.stdout
    assert done.stdout.count("No such file") == 2
    assert done.stdout.split()[-6:] == ANSWER
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    "form", ["{}", '"{}"', "'{}' ", "& '{}'", "~/my board.in", "~/my\\ board.in"]
)
def test_a_path_may_be_typed_or_dragged_in(tmp_path, form):
    path = shutil.copy(EXAMPLE, tmp_path / "my board.in")
    done = run(MAIN, typed=form.format(path) + "\n", HOME=str(tmp_path), USERPROFILE=str(tmp_path))
    assert done.stdout.split()[-6:] == ANSWER


def test_the_exit_codes():
    assert run(MAIN, BOARDS / "unsolvable-6x6.in").returncode == 1
    assert run(MAIN, "\u0394.in", PYTHONIOENCODING="cp1252").returncode == 2
    assert run(MAIN, typed="\u0394.in\n", PYTHONIOENCODING="cp1252").returncode == 2
    assert run(MAIN, EXAMPLE, "--solver", "nothing.py").returncode == 2
    assert run(MAIN, EXAMPLE, "--solver", "threeInARowSolver.py").returncode == 3
    assert run(MAIN, typed="").returncode == 0


def test_the_three_files_work_alone_from_any_folder(lab):
    done = run(lab / MAIN.name, typed="1\n", cwd=lab.parent)
    assert done.returncode == 3
    assert "threeInARowSolver.py:23: the solver is unfinished" in done.stderr
    shutil.copy(ROOT / "labkit/reference/threeInARowSolver.py", lab)
    assert run(lab / MAIN.name, typed="1\n", cwd=lab.parent).stdout.split()[-6:] == ANSWER


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (plain((" and lineOk(board.getColumn(c))", "")), "returned True, but column 0 ("),
        (plain(("len(line) // 2", "len(line)")), "as many blues as whites"),
        (plain(("range(len(line) - 2)", "[]")), "three alike side by side"),
        (plain((RESET, "")), "did not leave the board as it was"),
        ("def findSolution(board):\n    return True", "row 0 (B---B-) still has an empty cell"),
        ("\ndef findSolution(board):\n    pass", ".py:2: findSolution returned None"),
        ("def findSolution(board)\n    pass", ".py:1: SyntaxError"),
        ("def findSolution(board):\n    board.getRow(-1)", ".py:2: BoardError: row -1 is outside"),
        ("def findSolution(board):\n    return findSolution(board)", ".py:2: RecursionError"),
        ("def findSolution(board):\n    exit()", ".py:2: the solver ended the program"),
        ("def solve(board):\n    pass", "findSolution"),
    ],
)
def test_the_solver_is_never_trusted(lab, source, message):
    done = run(write(lab, {"threeInARowSolver.py": source}) / MAIN.name, EXAMPLE)
    assert done.returncode == 3
    assert message in done.stderr


@pytest.mark.parametrize("name", ["example-6x6.in", "boards/example-6x6.in"])
def test_the_kits_boards_are_found_by_name_unless_a_file_has_it(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert EXAMPLE.samefile(typedPath(name))
    assert typedPath("elsewhere/" + name) == "elsewhere/" + name
    write(tmp_path, {name: ""})
    assert typedPath(name) == name


@pytest.mark.parametrize("is_beside_main", [True, False])
def test_what_runs_in_python_runs_here(lab, is_beside_main):
    solver = "# coding: cp932\nimport random, threading\nassert random.OURS and threading.OURS\n"
    solver += f"WORD = '\u8868'\n{PLAIN}"  # its second byte is a backslash
    files = {"solver.py": solver.encode("cp932"), "argparse.py": "1 / 0"}
    files |= dict.fromkeys(("random.py", "threading.py"), "OURS = True")
    folder = write(lab if is_beside_main else lab / "mine", files)
    done = run(lab / MAIN.name, EXAMPLE, "--solver", folder / "solver.py")
    assert done.stdout.split()[-6:] == ANSWER


def test_an_old_python_is_told_which_one_is_needed():
    done = run("-c", "import sys; sys.hexversion = 0x030917F0; import threeInARowMain")
    assert (done.returncode, "needs Python 3.10" in done.stderr) == (2, True)
    ast.parse(MAIN.read_bytes(), feature_version=(3, 6))  # or the check would never be reached


def test_a_30x30_does_not_reach_the_recursion_limit(tmp_path):
    rows = [("BW", "WB")[row % 2] * 15 for row in range(30)]
    solver = """
def findSolution(board, i=0):
    return i == 900 or visit(board, i)
def visit(board, i):
    return findSolution(board, i + 1)
"""
    write(tmp_path, {"big.in": "\n".join(rows), "deep.py": solver})
    assert run(MAIN, "big.in", "--solver", "deep.py", cwd=tmp_path).returncode == 0


@contextmanager
def terminal(*arguments, **environment):
    """Yield the program on a pseudo-terminal, a way to type, and a way to read up to some text."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "80", **environment}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen(
        [sys.executable, *arguments],
        env=environment,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's & ignores it
        **streams,
    )
    os.close(theirs)

    def read_to(text):
        seen = b""
        with suppress(OSError):  # how Linux reports the end
            while (text is None or text.encode() not in seen) and select.select([ours], [], [], 60)[
                0
            ]:
                if not (more := os.read(ours, 4096)):
                    break
                seen += more
        return seen.decode()

    try:
        yield process, lambda text: os.write(ours, text.encode()), read_to
    finally:
        process.kill()
        process.wait()
        os.close(ours)


@pytest.mark.parametrize(("columns", "squares_a_line"), [("80", 12), ("30", 6)])
def test_a_terminal_gets_squares_side_by_side_where_they_fit(columns, squares_a_line):
    with terminal(MAIN, COLUMNS=columns) as (process, type_in, read_to):
        read_to("path:")
        type_in("example-6x6.in\n")
        screen = read_to(None)
        assert process.wait() == 0
    assert "m[B]\x1b[0m" in screen
    assert screen.splitlines()[-1].count("\x1b[0m") == squares_a_line
    heading, *rows = screen.splitlines()[-7:]
    assert "".join(heading.split()) == "012345" * (squares_a_line // 6)
    assert "".join(row.split()[0] for row in rows) == "012345"


def test_no_color_and_idle_get_plain_text():
    as_idle = "import sys, threeInARowMain as m; sys.modules['idlelib'] = sys; m.main()"
    for arguments, environment in (([MAIN], {"NO_COLOR": "1"}), (["-c", as_idle], {})):
        with terminal(*arguments, EXAMPLE, **environment) as (_, _, read_to):
            screen = read_to(None)
        assert "\x1b" not in screen
        assert screen.split()[-6:] == ANSWER


@pytest.mark.slow
def test_a_long_search_shows_progress_and_stops_on_ctrl_c(tmp_path):
    solver = write(tmp_path, {"plain.py": PLAIN}) / "plain.py"
    with terminal(MAIN, BOARDS / "allBlank14.in", "--solver", solver) as (process, _, read_to):
        assert "Searching: " in read_to("Big empty boards are slow")
        process.send_signal(signal.SIGINT)
        assert read_to(None).endswith("Stopped.\r\n")
        assert process.wait() == 130
