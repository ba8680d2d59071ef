"""Reading overrides.csv, however it was saved."""

import pytest

from labkit.errors import KitError
from labkit.gradebook.store.overrides import Override, match_overrides, read_overrides
from support import write

TWO = {"4711": Override(87.5, "Schön, gut"), "4712": Override(None, "ok")}


def read(tmp_path, content, warnings=None):
    return read_overrides(write(tmp_path, {"o.csv": content}) / "o.csv", warnings)


@pytest.mark.parametrize(
    "content",
    [
        'id,points,comment\n4711,87.5,"Schön, gut"\n4712,,ok\n',
        "4711,87.5,Schön, gut\n4712,,ok",
        'id,points,Comments\n4711,"87,5","Schön, gut"\n4712,,ok\n',
        "id,points,comment\n4711;87,5;Schön, gut\n4712;;ok\n",
        'id,points,comment;;\n"4711";"87,5";"Schön, gut"\n4712,,ok\n',
        'id;points;comment\n4711,87.5,"Schön, gut"\n4712\t\tok\n',
        "Updated;30.03.2026;\nid;points;comment\n4711;87,5;Schön, gut\n4712;;ok\n",
        "sep=;\r\n;;;\r\n;Student ID; Points (of 100); COMMENT\r\n;4711;87,500;Schön, gut\r\n;;;\r\n;4712;;ok",
        'Week 3\n\ncomment,id,points\n"Schön, gut",4711,87.50\n# later\nok,4712,\n'.encode(
            "cp1252"
        ),
        "id\tpoints\tcomment\n4711\t87.5\tSchön, gut\nid\tpoints\tcomment\n4712\t\tok".encode(
            "utf-16"
        ),
    ],
)
def test_it_reads_like_a_clean_file(tmp_path, content):
    warnings = []
    assert (read(tmp_path, content, warnings), warnings) == (TWO, [])


@pytest.mark.parametrize(
    ("content", "override"),
    [
        ("id,points,comment\n1,83.333,x", Override(83.33, "x")),
        ("id,points,comment\n1,85.000,x", Override(85, "x")),
        ("id,points,comment\n1,87,5 off for style", Override(87, "5 off for style")),
        ('id,points,comment\n1,87,"5"', Override(87, "5")),
        ('id,points,comment\n1,0,"two\nlines; yes"', Override(0, "two\nlines; yes")),
        ("points,id,comment\n87,1", Override(87, "")),
        (
            "id,points,comment,adjust,note\n1,,Good,-2.5,by mail",
            Override(None, "Good", -2.5, "by mail"),
        ),
        ("id;Adjustment;Notes\n1;\u22122,5;x", Override(None, "", -2.5, "x")),
        (
            "id,Due date,submitted\n1,2030-03-25,26.03.2030 10:00",
            Override(None, "", None, "", "2030-03-25T23:59:00", "2030-03-26T10:00:00"),
        ),
        ("id,adjust\n1,'+5", Override(None, "", 5)),
    ],
)
def test_a_row_means_what_it_says(tmp_path, content, override):
    assert read(tmp_path, content) == {"1": override}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,points,comment\n4711,87,5,gut", "line 2: 87,5 is ambiguous"),
        ("id,points,comment\n\n4711,87,5", "line 3: 87,5 is ambiguous"),
        ("id,points\n4711,87,25", "line 2: 87,25 is ambiguous"),
        ("4711,87,5,gut", "line 1: 87,5 is ambiguous"),
        ("id,points,adjust,comment\n4711,87,5,,gut", "line 2: 87,5 is ambiguous"),
        ("id,comment,adjust\n4711,gut,-2,5", "line 2: -2,5 is ambiguous"),
        ("id;points\n4711;10.000", "line 2: points is '10.000', which is ambiguous"),
        ('id,points\n4711,"1,500"', "line 2: .* write 1.5 or 1500"),
        ("id,points,comment\n1,+5,", "line 2: points is .* new mark"),
        ("id,points,comment\n1,85%,", "line 2: points is '85%'"),
        ("id,due\n1,03/04/2030 10:00", "line 2: due is .* year first"),
        ("id,submitted\n1,2030-03-04 10:00 +02:00", "line 2: submitted is .* no time zone"),
        ("id,adjust\n1,nan", "line 2: adjust is 'nan'"),
        ("id,points,comment\n1,5,\n1,6,", "line 3: 1 is listed twice"),
        ("id,points,comment\n,5,", "line 2: the id is missing"),
        ('id,points,comment\n1,5,"open\n2,6,', "line 2: .*check the quotes"),
        ("id,points,note,comment\n1,5,copied, I think,Well done", "line 2: .*put quotes"),
        ("id,score,comment\n1,5,x", "line 1: the column 'score' is not understood"),
        ("id,points,Points\n1,5,6", "line 1: there are two columns for points"),
        ("4711,85,sorted\nid,points,comment", "line 1: .*above the header"),
        (b"PK\x03\x04\0", "not plain text"),
    ],
)
def test_a_slip_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(KitError, match=message):
        read(tmp_path, content)


def test_no_column_is_dropped_silently(tmp_path):
    warnings = []
    content = "id,points,Feedback,empty,\n1,5,Good,,stray\n2,6,Fine,,"
    assert read(tmp_path, content, warnings)["1"] == Override(5, "")
    assert [warning.partition(" is not")[0] for warning in warnings] == [
        "In o.csv, the column 'Feedback'",
        "In o.csv, column 5, which has no title,",
    ]


def test_an_override_finds_an_id_that_a_spreadsheet_has_changed():
    one = Override(1, "")
    rows = dict.fromkeys(["7", "8", "12.0", "JDoe"], one)
    matched = dict.fromkeys(["007", "12", "jdoe"], one)
    assert match_overrides(rows, [*matched]) == (matched, ["8"])
