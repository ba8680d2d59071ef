"""The Board that students program against, and its file reader."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

import threeInARowBoard
from support import ANSWER, EXAMPLE, ROOT
from threeInARowBoard import BLUE, EMPTY, WHITE, Board, BoardError

TEXT = "\n".join(["6", *EXAMPLE]) + "\n"
ROWS = TEXT[2:]


def cells_joined(separator, empty="-", end=""):
    return "".join(
        separator.join(c.replace("-", empty) for c in row) + end + "\n" for row in EXAMPLE
    )


def framed(side, corner, line, rows=EXAMPLE):
    edge = corner + line * len(rows[0]) + corner
    return "\n".join([edge, *(side + row + side for row in rows), edge])


def indented(margin, text):
    return "".join(margin + line for line in text.splitlines(keepends=True))


def read(tmp_path, content):
    path = tmp_path / "week3.in"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Board.fromFile(path)


def test_the_examples_in_the_docstrings_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testmod(threeInARowBoard)
    assert failed == 0 < attempted


def test_only_colors_count_as_placements():
    board = Board(EXAMPLE)
    for color in (BLUE, WHITE, EMPTY):
        board.setCell(0, 1, color)
    assert (board.placements, board.isGiven(0, 1), str(board) + "\n") == (2, False, TEXT)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.getCell(-1, 0),
        lambda board: board.getCell(0, 6),
        lambda board: board.getCell(0.5, 0),
        lambda board: board.getRow(-1),
        lambda board: board.getColumn(6),
        lambda board: board.isGiven(6, 0),
        lambda board: board.setCell(0, -1, BLUE),
        lambda board: board.setCell(0, 0, EMPTY),
        lambda board: board.setCell(0, 1, "blue"),
        lambda board: Board(["B-", "---"]),
        lambda board: Board(["Bx", "--"]),
        lambda board: Board([]),
    ],
)
def test_misuse_is_an_error_and_changes_nothing(misuse):
    board = Board(EXAMPLE)
    with pytest.raises(BoardError):
        misuse(board)
    assert str(board) + "\n" == TEXT


def test_a_float_is_not_said_to_be_outside_the_board():
    with pytest.raises(BoardError, match=r"the row must be an int, not 0\.0"):
        Board(EXAMPLE).getCell(0 / 6, 0)


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        f"```\n{TEXT}```\n",
        "\ufeff" + TEXT.replace("\n", "\r\n").strip(),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \n\n"),
        TEXT.replace("-", "."),
        TEXT.replace("-", "_").lower(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        f"Café, week 3\n------\n{TEXT}".encode("cp1252"),
        f"# a comment\n6x6\n{ROWS}Made for the second week\n",
        "Puzzle for week 3\n\n6 \n\n" + cells_joined(" ", end=" "),
        cells_joined("\u00a0"),
        cells_joined(",").lower(),
        cells_joined(",", end=","),
        "6;;;;;\n" + cells_joined(";", empty=""),
        cells_joined("\t", empty=""),
        cells_joined(",", empty="", end=","),
        ROWS.replace("-", " "),
        "6\n" + ROWS.replace("-", " ") + "\n",
        *(f"{title}\n{ROWS}" for title in ("Lab 3 - Web", "Web", "30.03.18", "2018", "B1")),
        "Week 3\n------\n" + ROWS,
        "Lab 3 \u2013 Web\n" + TEXT + "\n2018-03-30\n",
        " " * 30_000 + "\n" + TEXT,
        *(framed(*drawing) for drawing in ("|+-", "||-", "\u2551\u2554\u2550", "***", "###")),
        framed("|", ".", "-", [f" {' '.join(row)} " for row in EXAMPLE]),
        framed("|", "+", "-", [row.replace("-", " ") for row in EXAMPLE]),
        "6;;;;;\n;;;;;\n" + cells_joined(";", empty=""),
        ",,,,,,\n" + indented(",", cells_joined(",", empty="")) + ",,,,,,\n" * 2,
        ";;;;;;\n" + indented(";", cells_joined(";")),
        indented("    ", ROWS.replace("-", " ")) + "\t ",
        cells_joined(" ", empty=" "),
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(tmp_path, content):
    assert str(read(tmp_path, content)) + "\n" == TEXT


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("B  W\n    \n    \nW  B\n ", "B--W ---- ---- W--B"),
        ("B W \n W  \n  B \nW  B\n\t ", "B-W- -W-- --B- W--B"),
        ("B   \n W  \n    \n    \n", "B--- -W-- ---- ----"),
        ("Blank\n" + ";;;\n" * 4, "---- ---- ---- ----"),
        ("Easy\n----\nB--W\n-W--\n--B-\n", "---- B--W -W-- --B-"),  # a row, not an underline
        ("B W\nW B", "BW WB"),
    ],
)
def test_empty_rows_and_columns_at_the_edge_belong_to_the_board(tmp_path, content, rows):
    assert str(read(tmp_path, content)).split()[1:] == rows.split()


def test_a_full_board_with_spaces_has_no_empty_cells(tmp_path):
    assert str(read(tmp_path, "\n".join(map(" ".join, ANSWER)))).split()[1:] == ANSWER


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.replace("--", "\u2014"), "line 2: found a long dash"),
        (TEXT.replace("--", "\u2013").encode("cp1252"), "line 2: found a long dash"),
        ("5\n" + "-----\n" * 5, "must be even"),
        ("-----\n" * 5, "must be even"),
        ("8\n" + ROWS, "the size line says 8, but the rows are 6 wide"),
        (
            TEXT.replace("------", "-----", 1),
            "week3.in, line 4: this row has 5 cells, but the board is 6",
        ),
        (TEXT.replace("WW--B-", "WW-XB-"), "line 5: found 'X'"),
        (TEXT + "------\n", "found 7 rows .a line of dashes is one"),
        (TEXT + TEXT, "line 8"),
        ("32\n", "from 2 to 30"),
        ("{\\rtf1\\ansi\n" + TEXT, "rich text"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("", "no rows"),
        ("Lab 3 - Web\n" + ROWS.replace("W--B-W\n", ""), "found 5 rows"),
        (framed("|", "+", "-", EXAMPLE[:4]), "found 4 rows"),
        (TEXT.replace("WW--B-", "WW-XB-") + "------\n", "line 5: found 'X'"),
        ("\n".join([*ANSWER[:5], ANSWER[5][:5]]), "cannot tell"),
        ("B  W\n    \nW  B\n", "cannot tell"),
        ("B,,,\n,W,,\n,,B,\n,,,\n,,,\n", "cannot tell"),  # which of two empty rows is the board's?
        (",,,,,,,\n" * 2 + indented(",,", cells_joined(",", empty="")), "cannot tell"),  # or 8x8?
        pytest.param(TEXT + " " * 2**20, "1 MB", id="too big"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(BoardError, match=message):
        read(tmp_path, content)


def test_a_folder_and_a_missing_file_are_refused(tmp_path):
    for path, message in ((tmp_path, "folder"), (tmp_path / "no.in", "No such file")):
        with pytest.raises(BoardError, match=message):
            Board.fromFile(path)


@given(st.binary(max_size=40) | st.text("BW-. ,\n\t246#", max_size=40))
def test_any_file_gives_a_board_that_reads_back_or_a_board_error(tmp_path_factory, content):
    folder = tmp_path_factory.getbasetemp()
    try:
        board = read(folder, content)
    except BoardError as error:
        assert "week3.in" in str(error)
    else:
        assert str(read(folder, str(board))) == str(board)
