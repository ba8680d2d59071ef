"""Quizzes and worksheets. The answers are worked out again here, without the kit's traces."""

import csv
import random
import re
import sys
from contextlib import closing

import pytest

from labkit.errors import KitError
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.review.views import Views
from labkit.handouts.contents import handout_files
from labkit.lab import find_lab
from labkit.quiz.listing import listing
from labkit.quiz.student import CannotAsk, own_quiz
from labkit.quiz.worksheet import versions
from labkit.quiz.writing import write_quiz, write_worksheet
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from labkit.running.trace import Place
from samples_class import LAB, MARKUP, RIGHT, SOLVER, hand_in, new_folder, report
from support import ROOT, edited, labkit, sampled
from threeInARowBoard import Board

PLAIN = (ROOT / "labkit/reference/plainSolver.py").read_text("utf-8")
SUDOKU = (ROOT / "tests/kit/programs/r01/main.py").read_text("utf-8")


def is_legal(cells):
    if len(cells) == 36:
        lines = [cells[n * 6 : n * 6 + 6] for n in range(6)] + [cells[n::6] for n in range(6)]
        return not any(x * 3 in line or line.count(x) > 3 for line in lines for x in "BW")
    seen = [
        (unit, digit)
        for cell, digit in enumerate(cells)
        for unit in (cell // 9, 9 + cell % 9, (cell // 27, cell % 9 // 3))
        if digit != "0"
    ]
    return len(seen) == len(set(seen))


class Run:
    """A program run in this process, with its board read after every line."""

    def __init__(self, source, puzzle):
        names = {"__name__": "sample"}
        exec(compile(source, "sample", "exec"), names)
        if len(puzzle) == 36:
            board = Board(re.findall(".{6}", puzzle))
            self.read = lambda: "".join(map(board.getRow, range(6)))
            solve, argument = names["findSolution"], board
        else:
            grid = names["Grid"]()
            grid.cells = [list(map(int, row)) for row in re.findall(".{9}", puzzle)]
            self.read = lambda: "".join(str(digit) for row in grid.cells for digit in row)
            solve, argument = names["Solver"].solve, names["Solver"](grid)
        self.boards, self.lines, self.returns, self.line = [puzzle], [0], [], 0
        former = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            self.answer, self.error = solve(argument), ""
        except Exception as error:
            self.answer, self.error = None, type(error).__name__
        finally:
            sys.settrace(former)

    def _on_call(self, frame, *_):
        if frame.f_code.co_filename != "sample":
            return None
        code = frame.f_code
        values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        plain = [repr(value) for value in values if isinstance(value, int | str)]
        call = self.read(), frame.f_back.f_lineno, code.co_name, plain

        def in_call(frame, event, value):
            if self.read() != self.boards[-1]:
                self.boards.append(self.read())
                self.lines.append(self.line)
            self.line = frame.f_lineno
            if event == "return":
                self.returns.append((*call, value, frame.f_lineno))
            return in_call

        return in_call

    def changes(self):
        """Yield each change: its step, its cell, and the value in the key's words, or ""."""
        size, first = (6, 0) if len(self.boards[0]) == 36 else (9, 1)
        for step, (old, new) in enumerate(zip(self.boards, self.boards[1:], strict=False), 1):
            (cell,) = (n for n in range(len(old)) if old[n] != new[n])
            where = f"({cell // size + first}, {cell % size + first})"
            yield step, cell, "" if new[cell] in "-0" else f"{new[cell]} at {where}"

    def placements(self, only_legal):
        return [
            words
            for step, _, words in self.changes()
            if words and (is_legal(self.boards[step]) or not only_legal)
        ]

    def going_back(self):
        """Return the board just before, the placement that is taken back, and the line."""
        standing = {}
        for step, cell, words in self.changes():
            if standing.get(cell):
                return self.boards[step - 1], standing[cell], self.lines[step]
            standing[cell] = words if is_legal(self.boards[step]) else ""


def quiz_on(source, seed=0, lab_name=LAB):
    lab = find_lab(lab_name)
    with closing(
        Runner(lab, Submission({lab.starter: source.encode()}, lab.starter), Limits())
    ) as runner:
        return own_quiz(lab, runner, random.Random(seed))[0]


def as_the_key_writes(value):
    if isinstance(value, list) and len(value) == 10:
        places = ", ".join(str(n) for n, flag in enumerate(value) if flag)
        return f"[True only at index {places}]" if places else "[all False]"
    return repr(value)


SAMPLES = ["r01", "r02", "r03", "r04", "r09", "r13", "r14", "r17", "r19", "w03"]


@pytest.mark.parametrize(
    ("name", "seed"),
    [("sudoku", 0), *sampled([(name, seed) for name in (*SAMPLES, "sudoku") for seed in (1, 2)])],
)
def test_every_answer_is_what_the_program_does(name, seed):
    is_sudoku = name == "sudoku"
    source = (
        SUDOKU if is_sudoku else (ROOT / "tests/kit/solvers" / name / SOLVER).read_text("utf-8")
    )
    quiz = quiz_on(source, seed, "sudoku" if is_sudoku else LAB)
    placements, call, back, without = quiz.questions
    run = Run(source, quiz.puzzle)

    made = run.placements(only_legal="leave out" in placements.text)
    assert placements.answer == ", ".join(made[: placements.boxes])

    line, function, arguments = re.search(r"line (\d+) calls (\w+)\((.*)\)\.", call.text).groups()
    plain = [word for word in arguments.split(", ") if re.match(r"['\d]", word)]
    asked = call.board, int(line), function, plain
    (outcome,) = {(as_the_key_writes(one[4]), one[5]) for one in run.returns if one[:4] == asked}
    assert call.answer.startswith("{}, on line {} ".format(*outcome))

    board, taken_back, line = run.going_back()
    assert back.answer_board == board and taken_back in placements.answer
    assert back.answer.startswith(f"It takes back {taken_back}. Line {line} ")

    lines, index = source.split("\n"), int(re.search(r"line (\d+)", without.text)[1]) - 1
    lines[index] = re.sub(r"\S.*", "pass", lines[index])
    changed = Run("\n".join(lines), quiz.puzzle)
    if changed.error:
        ending = f"crashes with {changed.error}"
    elif not changed.answer:
        ending = "ends without reporting a solution"
    elif is_legal(changed.read()) and not re.search("[-0]", changed.read()):
        ending = "solves the puzzle"
    else:
        ending = "reports a solution in which"
    assert f"\u201d, it {ending}" in without.answer
    if counted := re.search(r"after (\d+) placement", without.answer):
        assert int(counted[1]) == len(changed.placements(only_legal=False))


@pytest.mark.parametrize(
    ("colors", "reason"),
    [
        ("{BLUE, WHITE}", "order of a set"),
        ("random.sample('BW', 2)", "uses chance"),
        ("colors", "NameError"),
    ],
)
def test_nothing_is_asked_of_a_run_that_cannot_be_foretold(colors, reason):
    loop = f"for color in {colors}:\n        board"
    source = edited(PLAIN, ("for color in (BLUE, WHITE):\n        board", loop))
    with pytest.raises(CannotAsk, match=reason):
        quiz_on(f"{source}\nimport random\n")


def key_of_folder(folder):
    with open(folder / "key.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = new_folder(tmp_path_factory.mktemp("grades"), "[manual]\nQuiz = 5")
    hand_in(folder, "1", code=f"{RIGHT}\n# {MARKUP}\n")
    hand_in(folder, "2")
    hand_in(folder, "=3", code="def findSolution(board:\n")
    report(folder)
    before = (folder / "grades.csv").read_bytes()
    assert "general questions" in labkit("quiz", folder).stdout
    assert report(folder)[1].count("quiz/") == 0 and (folder / "grades.csv").read_bytes() == before
    return folder


def test_each_student_has_their_own_puzzle_and_no_answer(graded):
    rows = key_of_folder(graded / "quiz")
    assert list(rows[0])[:4] == ["id", "board", "question", "answer"]
    assert [row["id"] for row in rows] == ["1"] * 4 + ["2"] * 4 + ["'=3"] * 3
    assert rows[0]["board"] != rows[4]["board"] and rows[0]["answer"] != rows[4]["answer"]
    assert "could not be traced" in rows[8]["note"] and not rows[0]["note"]
    pages, key = ((graded / "quiz" / name).read_text("utf-8") for name in ("all.html", "key.html"))
    assert rows[0]["answer"] in key and rows[0]["answer"] not in pages
    assert MARKUP not in pages and "&lt;img" in pages
    write_quiz(graded, None)
    assert key_of_folder(graded / "quiz") == rows


def test_the_review_page_shows_the_answers_and_when_they_are_old(graded):
    def page():
        return Views(Session(graded, "ta1"), False).student(key_of("2"))

    assert key_of_folder(graded / "quiz")[4]["answer"] in page()
    assert "about an earlier submission" not in page()
    hand_in(graded, "2", code=PLAIN)
    assert "about an earlier submission" in page()
    hand_in(graded, "2")


def test_a_long_program_is_cut_to_its_search():
    starts = [n for n, line in enumerate(SUDOKU.split("\n"), 1) if re.search("def (sol|fir)", line)]
    lines = listing({"main.py": SUDOKU}, [Place("main.py", n) for n in starts])["main.py"]
    assert all(SUDOKU.split("\n")[number - 1] == line for number, line in lines if number)
    defined = re.findall(r"(?:def|class) (\w+)", "\n".join(line for _, line in lines))
    assert defined == ["Grid", "__init__", "first_open", "Solver", "__init__", "solve"]
    assert lines[0] == (3, "SIZE = 9")


@pytest.mark.parametrize(
    ("lab", "source", "reversing"),
    [
        (LAB, PLAIN, ("(BLUE, WHITE)", "(WHITE, BLUE)")),
        ("sudoku", SUDOKU, ("range(1, 10)", "range(9, 0, -1)")),
    ],
    ids=[LAB, "sudoku"],
)
def test_versions_are_equally_hard_and_follow_the_labs_algorithm(lab, source, reversing):
    made = versions(find_lab(lab), 3, "1")
    assert len({(len(one.tree), one.tree[-1].lane, one.tree[-1].depth) for one in made}) == 1
    assert len({one.quiz.questions[0].answer for one in made}) == 3
    assert versions(find_lab(lab), 1, "1") == made[:1]
    for version in made:
        tree, dead_end, opposite = version.quiz.questions
        run = Run(source, version.quiz.puzzle)
        drawn = [f"{spot.symbol} at ({spot.row}, {spot.column})" for spot in version.tree[1:]]
        assert drawn == run.placements(only_legal=True) and tree.answer == ", ".join(drawn)
        assert dead_end.answer_board == run.going_back()[0]
        other = Run(edited(source, reversing), version.quiz.puzzle).placements(only_legal=True)
        assert opposite.answer == f"{len(other)} placements. The first is {other[0]}."


def test_bad_input_is_refused_in_words(tmp_path, graded):
    with pytest.raises(KitError, match="from 1 to 26"):
        write_worksheet(LAB, tmp_path, 0, "1")
    with pytest.raises(KitError, match="is a grades folder"):
        write_worksheet(LAB, graded, 1, "1")
    with pytest.raises(KitError, match="no graded student"):
        write_quiz(new_folder(tmp_path), None)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_student_or_a_version_is_one_printed_page(graded, tmp_path, visit, paper):
    write_worksheet("sudoku", tmp_path, 3, "1")
    for path in (graded / "quiz/all.html", tmp_path / "worksheet.html", tmp_path / "key.html"):
        assert len(re.findall(rb"/Type /Page\b", visit(path).pdf(format=paper))) == 3


@pytest.mark.slow
@pytest.mark.parametrize("lab", [LAB, "sudoku"])
def test_no_handout_holds_any_of_it(lab):
    assert not [name for name in handout_files(lab, None) if re.search("quiz/|model_copy", name)]
