"""The manual's two labs, each stated in a course folder."""

import ast
import re
import shutil
from contextlib import closing
from itertools import permutations

import pytest

import samples_three
from labkit.checks.cases import make_case_set
from labkit.course.in_use import using
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.review.views import Views
from labkit.gradebook.worker import Checkers
from labkit.handouts.contents import autograder_files
from labkit.handouts.start import course_start, examples
from labkit.lab import find_lab, instructor, labs
from labkit.replay.record import replay_page
from labkit.running.submission import Submission
from support import ROOT, edited, enumerated, labkit, run, sheet, write

QUEENS = (examples()["queens"] / "answer/queens.py").read_text("utf-8")
BINAIRO = (examples()["binairo"] / "answer/binairo.py").read_text("utf-8")
NO_DIAGONALS = edited(QUEENS, ("(column, column - distance, column + distance)", "(column,)"))
BY_COLUMNS_TESTING_AFTER = """
def clash(board):
    cells = range(board.size)
    queens = [(r, c) for r in cells for c in cells if board.getCell(r, c) == "Q"]
    return any(a == c or abs(a - c) == abs(b - d) for a, b in queens for c, d in queens if b < d)

def placeQueens(board, column=0):
    if column == board.size:
        return True
    if "Q" in board.getColumn(column):
        return placeQueens(board, column + 1)
    for row in reversed(range(board.size)):
        board.setCell(row, column, "Q")
        if not clash(board) and placeQueens(board, column + 1):
            return True
        board.setCell(row, column, "-")
    return False
"""


def submission(lab, text):
    return Submission({f"{lab}.py": text.encode()}, f"{lab}.py")


def grader(lab, folder):
    with using(examples()[lab]):
        table = read_table(lab, course=examples()[lab])
        cases = write(folder, {"cases.json": make_case_set(lab, "1").to_json()}) / "cases.json"
        with closing(Checkers(lab, table, cases)) as checkers:

            def grade(text):
                result = checkers.grade(submission(lab, text))
                with using(examples()[lab]):
                    return result, result.score(table)

            yield grade


@pytest.fixture(scope="module")
def queens(tmp_path_factory):
    yield from grader("queens", tmp_path_factory.mktemp("queens"))


@pytest.fixture
def binairo(tmp_path):
    yield from grader("binairo", tmp_path)


def test_the_examples_import_only_the_api():
    for path in ROOT.glob("docs/examples/*/lab/*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        assert all(node.module == "labkit.api" for node in imports)


@pytest.mark.parametrize("text", [QUEENS, BY_COLUMNS_TESTING_AFTER], ids=["rows", "columns"])
def test_right_queens_get_full_marks(queens, text):
    result, score = queens(text)
    assert (score, result.findings, result.flags) == (100, [], [])


@pytest.mark.parametrize(
    ("edit", "finding", "line", "step"),
    [
        (("column - distance, column + distance", ""), "accepted", 37, "rule diagonal"),
        (("column - distance, ", ""), "accepted", 37, "rule diagonal"),
        (("            board.setCell(row, column, EMPTY)\n", ""), "left-behind", 18, "undoes"),
        (
            ("for row in range(board.size)", "for row in range(board.size - 1)"),
            "unfinished",
            24,
            "fills",
        ),
        (
            ("column, EMPTY)\n", "column, EMPTY)\n            break\n"),
            "missed-value",
            19,
            "backtracks",
        ),
    ],
)
@pytest.mark.slow
def test_wrong_queens_get_a_finding_and_their_steps(queens, edit, finding, line, step):
    result, score = queens(edited(QUEENS, edit))
    assert (result.findings[0].id, result.findings[0].places) == (finding, [("queens.py", line)])
    assert result.progress[step] == "fails" and result.progress["places"] == "works"
    assert 40 <= score <= 70


def test_a_slip_is_mended(queens):
    result, score = queens(edited(QUEENS, ("if row is None:", "if row is None")))
    assert (score, len(result.mend.changes)) == (90, 1)


def test_the_queens_cases_are_as_enumeration_has_them():
    with using(examples()["queens"]):
        groups = make_case_set("queens", "1").groups
    for case in (*groups["small"], *groups["unsolvable"]):
        size = len(case.rows)
        fitting = (
            columns
            for columns in permutations(range(size))
            if all(row.find("Q") in (-1, columns[r]) for r, row in enumerate(case.rows))
        )
        assert case.solvable == any(
            all(len({c + sign * r for r, c in enumerate(columns)}) == size for sign in (1, -1))
            for columns in fitting
        )


@pytest.mark.slow
def test_binairo_fails_a_solver_for_three_in_a_row_by_its_new_rule(binairo):
    assert binairo(BINAIRO)[1] == 100
    result, score = binairo(samples_three.PLAIN)
    assert score < 65 and result.progress["rule equal"] == "fails"
    assert re.search(r"s \d and \d \((\w+) \1\) are equal", result.findings[0].evidence[0])
    assert result.findings[0].function == "findSolution"  # its helpers are right
    for case in make_case_set("binairo", "1").groups["unsolvable"][:5]:
        for rows in enumerated(case.rows):
            assert len(set(rows)) < len(rows) or len(set(zip(*rows, strict=True))) < len(rows)


@pytest.mark.parametrize(
    ("lab", "text", "rows", "words"),
    [
        ("queens", NO_DIAGONALS, "Q--- ---- ---- ----", "Now the diagonal from (0, 0) to (3, 3)"),
        ("binairo", samples_three.PLAIN, "BWBW BWB- WBWB WBWB", "Now rows 0 and 1 (BWBW BWBW) are"),
    ],
    ids=["queens", "binairo"],
)
@pytest.mark.slow
def test_the_replay_lights_the_broken_rule(lab, text, rows, words, tmp_path, visit):
    with using(examples()[lab]):
        write(tmp_path, {"a.html": replay_page(lab, submission(lab, text), rows.split())})
    page = visit(tmp_path / "a.html")
    page.keyboard.press("End")
    assert words in page.inner_text("body")
    assert page.locator(".cell.broken").count() >= 4


@pytest.mark.parametrize(
    ("file", "edit", "message"),
    [
        ("puzzle", ('"row",\n', '"rank",\n'), "puzzle.py, line 5: there is no unit of the kind"),
        ("puzzle", ('"Q.*Q"', '"Q(*"'), "puzzle.py, line 5: "),
        ("puzzle", ('"queens",', '"sudoku",'), "must be a new name"),
        ("puzzle", ("LAB =", "lab ="), "no line LAB"),
        ("cases", ("maker.blank(4)", "maker.blank(3)"), 'has no solution, but is in "small"'),
        ("cases", ("maker.blank(4)", "maker.blank(14)"), "may need over 2,000 placements"),
        ("cases", ("maker.puzzle(5)", "maker.puzzle(3)"), "line 6: no such puzzle of size 3"),
    ],
)
def test_a_fault_in_a_lab_is_named(file, edit, message, tmp_path):
    files, name = course_start("queens"), f"lab/{file}.py"
    write(tmp_path, files | {name: edited(files[name].decode(), edit)})
    with pytest.raises(KitError, match=message), using(tmp_path):
        make_case_set(*labs(), "1")


def test_a_puzzle_file_is_read_however_it_was_saved(tmp_path):
    text = "# week 3\r\n. q . .\r\n. . . .\r\n\r\n----\r\n____\r\n"
    write(tmp_path, {"a.txt": text.encode("utf-16"), "b.txt": "--\n---"})
    with using(examples()["queens"]):
        rows = find_lab("queens").read_puzzle(tmp_path / "a.txt")
        assert instructor("queens").solve(rows) == ["-Q--", "---Q", "Q---", "--Q-"]
        with pytest.raises(KitError, match="line 2: this row has 3 cells"):
            find_lab("queens").read_puzzle(tmp_path / "b.txt")


@pytest.mark.slow
@pytest.mark.parametrize(("lab", "right"), [("queens", QUEENS), ("binairo", BINAIRO)], ids="qb")
def test_a_term(lab, right, tmp_path):
    def kit(*arguments):
        done = labkit(*arguments, cwd=tmp_path, PYTHONPATH=str(ROOT))
        assert done.returncode == 0, done.stderr

    kit("course", lab, "-o", "ours")
    kit("handout", lab, "--course", "ours", "-o", "lab")
    names = {path.name for path in (tmp_path / "lab").rglob("*")}
    assert not names & {"instructor", "answer", "released", "repair", "sudoku"}
    assert not list(tmp_path.glob("lab/tests/**/cases.py"))
    folder = write(tmp_path / "lab", {f"{lab}.py": right})
    assert "Score: 100/100" in run("-m", "pytest", cwd=folder).stdout
    puzzle = next(folder.glob(f"boards/{lab}/*"))
    assert "Solved" in run("-S", "-m", "labkit", "watch", puzzle, "-o", "a.html", cwd=folder).stdout

    write(tmp_path / "auto", autograder_files(lab, "1", None, tmp_path / "ours") | {"a.py": right})
    assert (
        "Score: 100/100" in run("-m", "pytest", "--submission=a.py", cwd=tmp_path / "auto").stdout
    )

    shutil.copytree(folder, tmp_path / "class/ada")
    kit("grade", lab, "class", "--course", "ours", "--seed", 1, "-o", "grades")
    shutil.rmtree(tmp_path / "ours")
    kit("grade", lab, "class", "-o", "grades")
    with using(None), Session(tmp_path / "grades", "me") as session:
        views, key = Views(session, hide_names=False), key_of("ada")
        assert f"{lab}.py" in views.student(key) and "Solved" in views.replay(key, "0")
    assert [row["score"] for row in sheet(tmp_path / "grades").values()] == ["100"]
