"""The child process: what one run can leave for the next, whose fault a failure is, and time."""

import os
import sys
import textwrap
import threading
from contextlib import closing

import pytest

import samples_sudoku
from labkit.lab import find_lab
from labkit.released import running as released
from labkit.running import launch, process, sandbox, waiting
from labkit.running.process import CouldNotRun, Limits, OutOfTime
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from samples_three import MISTAKES, PLAIN
from support import EXAMPLE, ROOT, run, write

SOLVER = "threeInARowSolver.py"
FULL = ["BWBW", "WBWB", "BWBW", "WBWB"]
# A loop that no probe can prove endless.
HANG = "import time\nwhile time.time(): pass"


@pytest.fixture(params=["fork", "no fork"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(process, "CAN_FORK", process.CAN_FORK and request.param == "fork")


@pytest.fixture
def no_fork(monkeypatch):
    monkeypatch.setattr(process, "CAN_FORK", False)


def solver(body):
    source = f"def findSolution(board):\n{textwrap.indent(body, '    ')}\n"
    return Submission({SOLVER: source.encode()}, SOLVER)


def runner_of(body, **limits):
    return closing(Runner(find_lab("three-in-a-row"), solver(body), Limits(**limits)))


def trace(runner, rows=EXAMPLE, **options):
    return runner.traces([rows], placements=1000, **options)[0]


# For each kind of state: how a run changes it, and an expression that shows it.
LEFT_BEHIND = [
    ("import builtins; builtins.len = None", "len('ab')"),
    ("import builtins; builtins.seen = 1", "hasattr(__import__('builtins'), 'seen')"),
    ("import json; json.JSONEncoder.seen = 1", "hasattr(__import__('json').JSONEncoder, 'seen')"),
    ("import logging; logging.basicConfig()", "len(__import__('logging').root.handlers)"),
    ("import heapq; heapq.seen = 1", "hasattr(__import__('heapq'), 'seen')"),
    ("type(board).seen = 1", "hasattr(board, 'seen')"),
    ("sys.path.append('x'); sys.argv.append('x')", "len(sys.path), len(sys.argv)"),
    ("sys.setrecursionlimit(99_999)", "sys.getrecursionlimit()"),
    ("sys.stdout.close()", "print('x')"),
    ("sys.addaudithook(lambda event, _: event == 'x' and 1 / 0)", "sys.audit('x')"),
    ("os.chdir('boards')", "os.path.isdir('boards')"),
    ("open('notes.txt', 'w').write('x'); os.mkdir('more')", "len(os.listdir())"),
    ("import random; random.random()", "__import__('random').random()"),
]
LASTING = [
    ("os.environ['SEEN'] = '1'", "os.environ.get('SEEN')"),
    ("import gc; gc.disable()", "__import__('gc').isenabled()"),
    ("import decimal; decimal.getcontext().prec = 3", "__import__('decimal').getcontext().prec"),
    (
        "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "len(sys._current_frames()) < 3",
    ),
]


def starts_after(changes):
    """Assert that no change is seen by the next run, and return how many Pythons that took."""
    with runner_of("pass") as runner:
        for change, look in changes:
            looker = runner.variant(solver(f"import os, sys\nreturn {look}"))
            before = trace(looker)
            trace(runner.variant(solver(f"import os, sys\n{change}")))
            after = trace(looker)
            assert (after.answer, after.ending) == (before.answer, None), change
        return runner.sandbox.starts


def test_no_run_sees_what_another_left_and_one_python_does_them_all(either_way):
    assert starts_after(LEFT_BEHIND) == 1


def test_what_cannot_be_put_back_costs_a_new_python(no_fork):
    assert starts_after(LASTING) > len(LASTING)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("1 / 0", "error"),
        ("exit()", "exit"),
        ("findSolution(board)", "error"),
        ("while True: pass", "time"),
        (HANG, "time"),
        ("while True:\n    board.setCell(0, 1, 'B')\n    board.setCell(0, 1, 'W')", "placements"),
        ("try:\n    input()\nexcept:\n    print('caught')\nfinally:\n    print('late')", "input"),
    ],
)
def test_a_run_that_is_stopped_is_heard_no_more_and_spoils_nothing(no_fork, body, kind):
    with runner_of(body, seconds=0.1) as runner:
        stopped = trace(runner)
        assert (stopped.ending.kind, stopped.output) == (kind, "")
        assert trace(runner.variant(solver("print('next')\nreturn 7"))).output == "next\n"
        assert runner.sandbox.starts == 1


def test_a_run_that_will_not_be_stopped_is_ended_all_the_same(no_fork):
    body = "while True:\n    try:\n        input()\n    except:\n        os._exit(3)"
    with runner_of(f"import os\n{body}") as runner:
        assert trace(runner).ending.kind == "input"
        assert trace(runner.variant(solver("return 7"))).answer == "7"


def test_a_loop_is_judged_by_the_file_as_it_is_now(no_fork):
    endless = "n = 0\nwhile n < 1:\n    m = 1"
    slow = "m = 0\nwhile m < 3_000_000:\n    m = m + 1\nreturn 7"
    with runner_of(endless) as runner:
        assert trace(runner).ending.is_endless
        assert trace(runner.variant(solver(slow))).answer == "7"


def test_a_result_can_be_forced_again_and_again(no_fork):
    with runner_of("return 1") as runner:
        trace(runner)
        assert [trace(runner, force={0: "7"}).answer for _ in range(3)] == ["7"] * 3


def test_chance_repeats(either_way):
    body = """\
import random, time
own, system, by_time = random.Random(), random.SystemRandom(), random.Random(time.time())
random.seed()
return [one.randrange(10**6) for one in (own, system, by_time, random, random.Random())]"""
    with runner_of(body) as runner, runner_of(body) as other:
        (answer,) = {trace(one).answer for one in (runner, runner, other)}
    assert len(set(answer.split(", "))) == 5


def test_clearing_the_screen_starts_no_process(either_way):
    with runner_of("import os\nreturn os.system('cls') + os.system('clear')") as runner:
        assert [trace(runner).answer, trace(runner).answer, runner.sandbox.starts] == ["0", "0", 1]


def test_a_failure_before_the_students_code_is_the_graders(either_way):
    with runner_of("return 7") as runner:
        with pytest.raises(CouldNotRun, match="KeyError"):
            runner.run({})  # a job that the driver cannot read
        assert trace(runner).answer == "7"


def test_a_python_that_does_not_start_is_the_graders_fault(monkeypatch):
    monkeypatch.setattr(launch, "_START", "raise SystemExit('no room')")
    with runner_of("return 7") as runner, pytest.raises(CouldNotRun, match="no room"):
        trace(runner)


def test_a_file_that_cannot_be_replaced_costs_only_a_new_folder(monkeypatch):
    def held_once(files, folder):
        monkeypatch.undo()
        raise PermissionError("another process has it open")

    monkeypatch.setattr(process, "write_files", held_once)
    with runner_of("return 7") as runner:
        assert (trace(runner).answer, runner.sandbox.starts) == ("7", 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_the_memory_limit_comes_on_top_of_what_python_starts_with(either_way):
    with runner_of("return len(bytes(2 << 20))", memory_mb=10) as runner:
        assert trace(runner).answer == str(2 << 20)
        assert trace(runner.variant(solver("bytes(1 << 30)"))).ending.kind == "memory"


def test_a_python_behind_a_linked_folder_keeps_the_sandbox(tmp_path):
    if not sandbox.has_sandbox():
        pytest.skip("bubblewrap is missing or does not work here")
    prefix = os.path.realpath(sys.base_prefix)
    (tmp_path / "linked").symlink_to(prefix)
    python = tmp_path / "linked" / os.path.relpath(sandbox.PYTHON, prefix)
    code = "from labkit.running import sandbox; print(sandbox.warning() or 'sandboxed')"
    assert run("-c", code, program=python).stdout == "sandboxed\n"


def jobs_of(runner, monkeypatch):
    """Return a list that gets each job of a runner's sandbox, with its limits."""
    jobs, run_job = [], runner.sandbox.run

    def noting(files, job, limits):
        jobs.append((job, limits))
        return run_job(files, job, limits)

    monkeypatch.setattr(runner.sandbox, "run", noting)
    return jobs


def test_a_hang_is_waited_for_twice_at_most(monkeypatch):
    with runner_of(f"if board.size == 4: return 7\n{HANG}", seconds=0.1) as runner:
        jobs = jobs_of(runner, monkeypatch)
        for rows in (FULL, EXAMPLE, EXAMPLE, EXAMPLE):
            trace(runner, rows)
    assert [job["hung"] for job, _ in jobs] == [[], [], [], [[SOLVER, 4]]]


def test_runs_are_hurried_and_then_refused_once_their_time_is_used(monkeypatch):
    with runner_of("return 7", seconds_after_a_hang=1) as runner:
        jobs = jobs_of(runner, monkeypatch)
        runner.sandbox.allow(unhurried=10, at_most=20)
        for _ in range(2):
            trace(runner)
            runner.sandbox.seconds_used += 11
        assert [limits.seconds for _, limits in jobs] == [3, 1]
        with pytest.raises(OutOfTime):
            trace(runner)


def test_a_job_that_ends_while_the_guard_looks_at_it_costs_the_next_nothing(monkeypatch):
    is_looking = threading.Event()

    def slow_look(thread):
        is_looking.set()
        threading.Event().wait(0.2)
        return 0

    monkeypatch.setattr(launch, "_processor_time", slow_look)
    with runner_of("import threading\nthreading.Event().wait(0.1)\nreturn 7") as runner:
        assert [trace(runner).answer for _ in range(3)] == ["7"] * 3
        assert (is_looking.is_set(), runner.sandbox.starts) == (True, 1)


def test_the_released_runner_gives_less_time_after_a_hang():
    runner = released.Runner(solver("while True: pass"), Limits(seconds=5), after_a_hang=0.5)
    assert runner.limits.seconds == 5
    assert runner.run_boards([EXAMPLE], 1000)[0].ending.kind == "time"
    assert runner.limits.seconds == 0.5


def test_long_work_says_what_it_is_doing_and_quick_work_says_nothing(capfd, monkeypatch):
    monkeypatch.setattr(waiting, "FIRST_WORD", 1000)
    with waiting.shown("quick"):
        pass
    monkeypatch.setattr(waiting, "FIRST_WORD", 0)
    spoken = threading.Event()
    with waiting.shown("looking", lambda: spoken.set() or ""):
        spoken.wait()
    assert capfd.readouterr().err == "Still looking ...\n"


COUNTING_STARTS = """
import pytest
from labkit.running import launch, process
process.CAN_FORK, start = {}, launch.start
launch.start = lambda *arguments: starts.append(1) or start(*arguments)
starts = []
pytest.main()
print(len(starts))
"""


@pytest.mark.parametrize(
    ("lab", "program", "most"),
    [
        ("three-in-a-row", PLAIN, 5),
        ("three-in-a-row", MISTAKES["leaves-guesses"][0], 10),
        ("sudoku", samples_sudoku.PLAIN, 5),
        ("sudoku", ROOT / "tests/kit/programs/w01", 10),
    ],
    ids=["right solver", "wrong solver", "right program", "wrong program"],
)
@pytest.mark.slow
def test_without_fork_the_feedback_is_the_same_from_few_starts(tmp_path, lab, program, most):
    if isinstance(program, str):
        program = write(tmp_path / "student", {find_lab(lab).starter: program})
    checks = f"tests/labs/test_{lab.replace('-', '_')}.py"
    options = checks, f"--submission={program}", f"--feedback={tmp_path}", "--seed=1", "-qq"

    def graded(can_fork):
        printed = run("-c", COUNTING_STARTS.format(can_fork), *options).stdout
        feedback, _, starts = printed.partition(f"= {lab} =")[2].strip().rpartition("\n")
        return feedback, int(starts)

    feedback, starts = graded(can_fork=False)
    assert starts <= most
    assert ("Score: 100/100" in feedback) == (most == 5)
    assert feedback == graded(process.CAN_FORK)[0]
