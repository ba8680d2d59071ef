"""`python -m sudoku`: reading files, and the dialogue."""

import re

import pytest
from sudoku.notation import TITLE, values_of

from sudoku import Dialogue, InvalidPuzzle, Reader, Validator
from support import BOARDS, run, write
from test_sudoku_classes import SOLVED, VALID

PUZZLES = BOARDS / "sudoku"
ROWS = re.findall(".{9}", VALID)


def grid(separator=" ", blank="0", end="\n", rows=ROWS):
    return "".join(separator.join(digit.replace("0", blank) for digit in row) + end for row in rows)


def boxed(rule, bar):
    rows = [bar.join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule]).replace("0", ".")


def framed(side, corner, line, text):
    rows = [f"{side} {row} {side}" for row in text.splitlines()]
    edge = corner + line * (len(rows[0]) - 2) + corner
    return "\n".join([edge, *rows[:3], edge, *rows[3:6], edge, *rows[6:], edge])


def indented(margin, text):
    return "".join(margin + line for line in text.splitlines(keepends=True))


@pytest.fixture
def answer(tmp_path, capsys):
    def answer_to(content):
        path = tmp_path / "puzzle.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Dialogue().answer_file(str(path)), capsys.readouterr().out

    return answer_to


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + grid(end="\r\n").strip(),
        grid(end="\r"),
        grid().encode("utf-16"),
        grid().encode("utf-16-be"),
        grid("\u00a0", end=" \n\n"),
        grid("\u00a0").encode("cp1252"),
        "#A 2024-03-01\n" + grid("", "."),
        "Grid 07\n" + grid(""),
        "Énigme\n=========\n".encode("cp1252") + grid().encode(),
        "9\n" + grid(),
        f"```\n{grid()}```\n",
        "9 9\n" + grid() + "\nFrom the second week\n",
        VALID.replace("0", "."),
        f"puzzle,solution\n{VALID},{SOLVED}\n",
        " ".join(VALID),
        grid(blank="_", end=" \n"),
        grid(blank="-"),
        grid(",", end=",\n"),
        grid(",", ""),
        "A;B;C;D;E;F;G;H;I\n" + grid(";", ""),
        grid("\t", ""),
        grid(".0 ", end=".0\n"),
        str([list(map(int, row)) for row in ROWS]).replace("], ", "],\n"),
        boxed("------+-------+------", " | "),
        boxed("\u2500" * 21, " \u2502 "),
        boxed("", "  "),
        boxed("---|---|---", "|").replace(" ", ""),
        *(framed(*drawing, grid()) for drawing in ("|.-", "|o=", "***", "###", "@@@")),
        framed("\u2551", "\u2554", "\u2550", grid()).encode("cp437"),
        framed("|", "+", "-", grid(blank=" ")),
        *(f"{title}\n{grid()}" for title in ("2018-03-30", "30.3.2018", "3/30/18", "Lab 3 - Web")),
        grid() + "\n12:30\n",
        pytest.param(" " * 30_000 + "\n" + grid(), id="a long first line"),
        grid("", " "),
        "".join(line.rstrip() + "\n" for line in indented("\t", grid(" ", " ")).splitlines()),
        "Sudoku;;;;;;;;\n;;;;;;;;\n" + grid(";"),
        "9;;;;;;;;\n;;;;;;;;\n" + grid(";", "") + ";;;;;;;;\n" * 8,
        indented(",,", grid(",", "")),
        indented(",", grid(",").replace("0", "", 9)),
    ],
)
def test_a_puzzle_reads_the_same_however_it_was_saved(answer, content):
    assert answer(content) == (0, grid(rows=re.findall(".{9}", SOLVED)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (grid().replace("0 0 1 8", "10 0 1 8"), "row 3, column 1 holds 10"),
        (grid().replace("0 0 1 8", "-1 0 1 8"), "row 3, column 1 holds -1"),
        (grid().replace("0 0 1 8", "O 0 1 8"), "row 3, column 1 holds O"),
        (grid().replace("0 0 8\n0 0 6", "0 0\n8 0 0 6"), "row 5 has 8 values"),
        (grid().replace("0 0 1 8", "NaN 0 1 8"), "row 3, column 1 holds NaN"),
        (grid(rows=ROWS[:8]), "found 8 rows"),
        (grid(rows=["0" * 9, *ROWS]), "found 10 rows"),
        ("1 2 3\n" * 27, "not a grid"),
        (VALID[1:], "has 80"),
        ("11" + "0" * 79, "1 is twice in row 1, at row 1, column 1 and row 1, column 2"),
        ("2" + "0" * 71 + "2" + "0" * 8, "2 is twice in column 1"),
        ("3" + "0" * 9 + "3" + "0" * 70, "3 is twice in box 1"),
        ("{\\rtf1\\ansi\n" + grid(), "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        ("", "no grid"),
        ("2018-03-30\n" + grid(rows=ROWS[:8]), "found 8 rows"),
        (grid().replace("0 0 1 8 0", "-1 0 -1 8 0"), "row 3, column 1 holds -1"),
        (grid(",", end=",\n").replace("0,0,1,8", "0,1,8"), "row 3 has 8 values"),
        (grid(blank=".", rows=[*ROWS[:8], "O" + "0" * 8]), "row 9, column 1 holds O"),
        (";;;;;;;;\n" * 2 + grid(";", "", rows=ROWS[:8]), "found 10 rows.*empty row"),
        (indented(",,", grid(",", "", rows=["0" + row[1:] for row in ROWS])), "first line has 11"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_cause(answer, content, message):
    code, printed = answer(content)
    assert code == 2
    assert re.fullmatch(f"invalid: .*{message}.*\n", printed)


@pytest.mark.parametrize("empty", [0, 4, 8])
@pytest.mark.parametrize(
    "form",
    [
        lambda rows: grid("", " ", rows=rows),
        lambda rows: grid(",", "", rows=rows),
        lambda rows: grid("", "-", rows=rows),
        lambda rows: "---|---|---\n" + grid("", ".", rows=rows) + "---|---|---\n",
        lambda rows: framed("|", "*", "-", grid(" ", " ", rows=rows)),
    ],
)
def test_an_empty_row_and_column_belong_to_the_puzzle(tmp_path, form, empty):
    rows = [row[:empty] + "0" + row[empty + 1 :] for row in ROWS]
    rows[empty] = "0" * 9
    path = write(tmp_path, {"puzzle.txt": form(rows)}) / "puzzle.txt"
    (found,) = Reader(path)
    if empty != 4 and "*" in form(rows):  # nothing tells the cells from the frame's padding
        with pytest.raises(InvalidPuzzle, match="Write 0 in each open cell"):
            Validator().check(found)
    else:
        assert Validator().check(found) == "".join(rows)


@pytest.mark.parametrize("between", [";;;;;;;;\n", "---------\n", "30.03.18\n", ""])
def test_nine_puzzles_are_not_taken_for_ten(answer, between):
    assert answer((grid(";") + between) * 9) == (0, f"{SOLVED}\n" * 9)


def test_values_of_reads_one_line():
    lines = ["5 . 8 | . . 7 | . . .", "Grid 07", "# note", "+---+", "", "-" * 9]
    assert list(map(values_of, lines)) == [
        "5 0 8 0 0 7 0 0 0",
        TITLE,
        TITLE,
        "",
        "",
        "0 " * 8 + "0",
    ]


@pytest.mark.parametrize(
    "name", ["valid.txt", "boards/sudoku/valid.txt", r"boards\sudoku\valid.txt"]
)
def test_the_labs_puzzles_are_found_by_name_unless_a_file_has_it(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert (PUZZLES / "valid.txt").samefile(Dialogue().locate(name))
    write(tmp_path, {name: ""})
    assert Dialogue().locate(name) == name


def test_an_old_python_is_told_which_one_is_needed():
    done = run("-c", "import sys; sys.hexversion = 0x030917F0; import sudoku")
    assert (done.returncode, "needs Python 3.10" in done.stderr) == (2, True)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with open(tmp_path / "big.txt", "wb") as file:
        file.truncate(64 * 2**20 + 1)
    assert "64 MB" in run("-m", "sudoku", tmp_path / "big.txt").stdout


@pytest.mark.parametrize(
    "form",
    [
        lambda rows: "".join(rows) + "\n",
        lambda rows: "Grid 01\n" + grid("", rows=rows),
        lambda rows: grid(rows=rows) + "\n",
    ],
)
def test_many_puzzles_get_a_line_each_and_the_worst_code(answer, form):
    code, printed = answer(
        "".join(map(form, [ROWS, ROWS[:8], ["5" + ROWS[0][1:], *ROWS[1:]], ROWS]))
    )
    assert code == 2
    assert re.fullmatch(f"{SOLVED}\ninvalid: .*\nno solution\n{SOLVED}\n", printed)


def test_the_dialogue():
    typed = ["nothing", PUZZLES, PUZZLES / "invalid.txt", f'"{PUZZLES / "valid.txt"}"', "yes"]
    typed += [PUZZLES / "no-solution.txt", "n", "never read"]
    done = run("-S", "-m", "sudoku", typed="".join(f"{line}\n" for line in typed))
    said = re.findall("Path|invalid:|4 8 3 9 2 1|no solution|Continue", done.stdout)
    assert said == ["Path", "invalid:"] * 3 + [
        "Path",
        "4 8 3 9 2 1",
        "Continue",
        "Path",
        "no solution",
        "Continue",
    ]
    assert done.returncode == run("-m", "sudoku", typed="").returncode == 0


@pytest.mark.parametrize(
    ("name", "code"), [("one-solution", 0), ("many-solutions", 0), ("no-solution", 1)]
)
@pytest.mark.slow
def test_a_slow_search_is_handed_over(name, code):
    done = run("-m", "sudoku", PUZZLES / f"slow-{name}.txt")
    assert (done.returncode, done.stderr.count("\n")) == (code, 1)
    assert "fast solver" in done.stderr


def test_the_handout_solver_shows_progress_and_never_hands_over(monkeypatch, capsys):
    monkeypatch.setattr("sudoku.solver.PROGRESS_EVERY", 50)
    monkeypatch.setattr("sudoku.dialogue.HAND_OVER_AFTER", 100)
    assert Dialogue("handout").answer_file(str(PUZZLES / "valid.txt")) == 0
    assert capsys.readouterr().err == "Searching: 100 placements\nSearching: 200 placements\n"
