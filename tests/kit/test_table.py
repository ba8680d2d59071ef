"""A table as people type it, and the arithmetic of totals, extra credit and late work."""

import pickle
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.checks.results import Outcome, Result
from labkit.course.scaling import shared_out
from labkit.course.table import read_table, table_text
from labkit.errors import KitError
from support import write

LAB = "three-in-a-row"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    return lambda text: read_table(LAB, write(folder, {"t.ini": text}) / "t.ini")


@pytest.mark.parametrize(
    "text",
    [
        "[Points]\nprunes = 7.5",
        "[ POINTS ]  # mine\nPrunes: 7,5",
        "[points]\r\n\tprunes\t=\t7.500 ; less\r\n",
        '[points]\nprunes\xa0= "7,50"',
        "[points]\nprunes = 7.5 points",
        "\ufeff[points]\nprunes = 7.5\n\ufeff[points]\nprunes = 7.5\n\x1a",
        "[points]\nprunes = 7.5".encode("utf-16"),
        "# für Übung\n[points]\nprunes=7.5#less".encode("cp1252"),
    ],
)
def test_a_table_reads_however_it_was_typed(table, text):
    assert table(text).points["prunes"] == 7.5


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((t, 20000) for t in ("20000", "20 000", "20'000", "20_000", "2e4", "20,000.0")),
        *((t, 2e6) for t in ("2.000.000", "2,000,000", "2\u202f000\u202f000")),
        ("0,125", 0.125),
        ("1.234,5", 1234.5),
        ("1234.567", 1234.567),
    ],
)
def test_a_number_with_one_meaning_is_read(table, typed, value):
    assert table(f"[limits]\nplacements = {typed}").limits["placements"] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[limits]\nplacements = 10.000", "line 2: .* ambiguous. Write 10000 or 10$"),
        ("[limits]\n\nplacements = 10,000", "line 3: .* ambiguous"),
        ("[limits]\nmemory_mb = 1.024", "ambiguous. Write 1024 or 1.0240$"),
        ("[points]\nprunes = 1,500", "ambiguous. Write 1500 or 1.5$"),
        ("[points]\nprunes = 10.000", "ambiguous"),
        ("[points]\nprunes = 7, 5", "must be a number"),
        ("[points]\nprunes = 1\nPrunes = 2", "line 3: Prunes is set twice"),
        ("[points]\nprune = 1", "Is prunes meant?"),
        ("[points]\nseconds = 1", r"belongs under \[limits\]"),
        ("[point]\nprunes = 1", r"not one of \[course\], \[points\]"),
        ("[points]\nprunes 1", "line 2: 'prunes 1' is not `name = value`"),
        ("[rules]\nslip = 110", "from 0 to 100"),
        ("[rules]\npartial_credit = maybe", "on or off"),
        ("[rules]\nextra_credit = bonus", "names bonus"),
        ("[manual]\nprunes = 5", "prunes is a check"),
        ("[course]\nlab = sudoku", "this course is for sudoku"),
        ("[course]\ndue = 03/04/2030", "year first"),
        ("[course]\ntotal = 5\n[manual]\nstyle = 5", "more than the manual items' 5"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(table, text, message):
    with pytest.raises(KitError, match=message):
        table(text)


@pytest.mark.parametrize(
    "typed", ["2030-03-25", "2030-03-25T23:59:00", "March 25, 2030 at 11:59 pm", "25/3/2030 23:59"]
)
def test_a_due_date(table, typed):
    assert table(f"[course]\ndue = {typed}").due == datetime(2030, 3, 25, 23, 59)


def test_the_whole_table_reads_back_as_it_was(table, tmp_path):
    text = """
        [course]
        title = Lab #3: rows; columns  # not the title
        total = 30
        due = 2030-03-25
        [manual]
        Code style = 5
        Bonus = 1
        [rules]
        extra_credit = bonus
        partial credit = No
        [late]
        per_day = 10 %
    """
    first = table(text)
    assert (first.title, first.partial_credit) == ("Lab #3: rows; columns", False)
    assert (first.manual, first.total, first.checks_total) == (
        {"Code style": 5, "Bonus": 1},
        30,
        25,
    )
    whole = table_text(LAB, write(tmp_path, {"t.ini": text}) / "t.ini")
    assert table(whole) == first == pickle.loads(pickle.dumps(first))


@given(st.integers(100, 100_000), st.integers(0, 40))
def test_scaled_points_add_up_to_the_total_and_keep_their_shares(table, hundredths, prunes):
    scaled = table(f"[course]\ntotal = {hundredths / 100}\n[points]\nprunes = {prunes}")
    assert scaled.total == hundredths / 100
    assert abs(scaled.points["prunes"] - scaled.total * prunes / (92 + prunes)) <= 0.0201


@pytest.mark.parametrize("lab", ["three-in-a-row", "sudoku"])
@pytest.mark.parametrize("total", [1, 7, 10, 12.5, 17.33, 20, 33.33, 99.99])
def test_equal_checks_stay_equal_when_scaled(lab, total, tmp_path):
    file = write(tmp_path, {"t.ini": f"[course]\ntotal = {total}"}) / "t.ini"
    before, after = read_table(lab).points, read_table(lab, file)
    assert len({(before[check], after.points[check]) for check in before}) == len(
        {*before.values()}
    )
    assert after.total == total


def test_shares_that_cannot_be_equal_still_add_up():
    assert shared_out(1000, dict.fromkeys("abc", 1)) == {"a": 334, "b": 333, "c": 333}


def test_extra_credit_raises_the_score_but_not_the_total(table):
    extra = table("[points]\nstretch_goal = 5\n[rules]\nextra_credit = stretch_goal")
    result = Result(LAB, outcomes=[Outcome(check, "", True) for check in extra.points])
    assert (result.score(extra), extra.total, extra.is_optional("stretch_goal")) == (105, 100, True)


DUE = datetime(2030, 3, 25, 23, 59)
LATE = "[course]\ndue = 2030-03-25\ntotal = 50\n[late]\nflat = 4\nper_day = 10\nmost = 40"


@pytest.mark.parametrize(
    ("known", "points"),
    [
        ({"time": DUE + timedelta(seconds=59)}, 0),
        ({"time": DUE + timedelta(minutes=1)}, 7),
        ({"time": DUE + timedelta(days=1)}, 7),
        ({"time": DUE + timedelta(days=1, minutes=1)}, 12),
        ({"time": DUE + timedelta(days=30)}, 20),
        ({"time": DUE + timedelta(days=3), "late": False}, 0),  # an extension
        ({"time": DUE + timedelta(days=3), "late_by": timedelta(hours=1)}, 7),
        ({"time": DUE - timedelta(days=3), "late": True}, 7),
        ({"late": True}, 7),
    ],
)
def test_the_late_rule(table, known, points):
    deduction = table(LATE).late_deduction(45, **known)
    assert (deduction.points, bool(deduction.reason)) == (points, points > 0)


def test_the_late_rules_edges(table):
    rule = table(LATE + "\ngrace_minutes = 15")
    assert rule.late_deduction(45, time=DUE + timedelta(minutes=15)).points == 0
    assert rule.late_deduction(45, time=DUE + timedelta(minutes=16)).points == 7
    assert rule.late_deduction(3, late=True).points == 3
    assert rule.late_deduction(45).unknown
    assert replace(rule, due=None).late_deduction(45, time=DUE).unknown
    assert not table("").late_deduction(45).unknown
