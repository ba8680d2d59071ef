"""The search tree and the obligations, on traces that are made by hand."""

import pytest

from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.ids import id_of
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.wording import HEADLINES
from labkit.labs.three_in_a_row.rows import rules
from labkit.running.trace import Ending, Trace, split_rows

ANSWER = ["BWBW", "WBWB", "BWWB", "WBBW"]
PUZZLE = ["BWBW", "WBWB", "BW--", "WB--"]  # the cells 10, 11, 14 and 15 are empty
SOLVING = "10W 11B 14B 15W"


def judged(writes, answer="True", start=PUZZLE, ending=None, known=ANSWER):
    """Return the judgment of some writes, each a cell's number and a symbol."""
    trace = Trace(start, start, began=True, answer=answer, truthy=answer == "True", ending=ending)
    trace.writes = [(int(write[:-1]), write[-1]) for write in writes.split()]
    trace.rows = split_rows(trace.cells_at(len(trace.writes)), 4)
    return Judgment(SearchTree(trace, rules(4)), known)


def test_a_write_to_an_earlier_cell_goes_back_to_it():
    tree = judged("10B 11B 11W 11- 10W 11B").tree
    first, second = tree.root.children
    assert [(node.symbol, node.ended) for node in first.children] == [("B", 3), ("W", 4)]
    assert (first.ended, second.ended, second.children[0].cell) == (5, None, 11)
    assert [bool(node.breaches) for node in first.children] == [True, False]


@pytest.mark.parametrize(
    "writes",
    [
        SOLVING,
        f"10B 11W 14B 14W 15B 15- 14- 11- {SOLVING}",
        f"10B 10- 10W 10- {SOLVING}",  # it looks before it places
    ],
)
def test_a_right_search_breaks_nothing(writes):
    assert judged(writes).violations == []


@pytest.mark.parametrize(
    ("writes", "answer", "wanted"),
    [
        ("10W 10-", "False", (ids.GAVE_UP, 1, 10, "W")),
        ("", "False", (ids.GAVE_UP, 0, 10, "W")),
        ("10B 11W 11- 10-", "False", (ids.MISSED_VALUE, 4, 10, "W")),
        (f"{SOLVING} 15- 14- 11- 10-", "False", (ids.GAVE_UP, 4, 15, "W")),
        ("10W 11B", "True", (ids.UNFINISHED, 2, 14, "")),
        ("10W 11B 14B 15B", "True", (ids.ACCEPTED, 4, 15, "B")),
        (f"10B 11W {SOLVING}", "True", (ids.LEFT_BEHIND, 3, 11, "W")),
        (f"10B 11B 14B 14W 14- 11- {SOLVING}", "True", (ids.NO_PRUNING, 2, 11, "B")),
    ],
)
def test_the_earliest_violation_says_what_was_broken_and_where(writes, answer, wanted):
    first = judged(writes, answer).first
    assert (first.id, first.step, first.cell, first.symbol) == wanted


def test_a_wrong_way_to_a_right_answer_is_no_wrong_answer():
    judgment = judged(f"10B 11W {SOLVING}")
    assert (judgment.wrong_answer, judgment.first.id) == (None, ids.LEFT_BEHIND)


def test_giving_up_is_not_wrong_where_no_solution_is_known():
    assert judged("10W 10-", "False", known=None).violations == []
    assert judged("10W 10-", "None", known=None).first.id == ids.NOT_BOOLEAN


def test_a_fault_among_the_givens_is_told_apart_from_a_placement():
    first = judged("", start=["BBBW", *ANSWER[1:]], known=None).first
    assert (first.id, first.cell, first.breach.unit.kind) == (ids.ACCEPTED, None, "row")


def test_a_stopped_run_is_judged_on_what_it_had_done():
    stopped = Ending("placements")
    assert judged("10W 11B", "", ending=stopped).first is None
    assert judged("10W 11B", "", ending=stopped).wrong_answer.id == ids.TOO_LONG
    assert judged("10B 11W 10W 11B", "", ending=stopped).first.id == ids.LEFT_BEHIND
    assert judged("10B 10W " * 20, "", ending=stopped, known=None).first.id == ids.CIRCLES


def test_a_crash_comes_after_what_led_to_it():
    crash = Ending("error", "IndexError: x", "a.py", 3, "IndexError")
    found = judged("10B 11W 10W", "", ending=crash).violations
    assert [one.id for one in found] == [ids.LEFT_BEHIND, ids.CRASHED]


@pytest.mark.parametrize(
    ("writes", "is_backtracking"),
    [
        ("10W 11W 14B 14- 11B", True),
        ("10B 11W 14B 14- 11- 10- 10W 11B", False),  # it starts afresh
        ("10W 11W 14W 15W 11B", False),  # it counts through the fillings
        (SOLVING, False),
    ],
)
def test_what_counts_as_backtracking(writes, is_backtracking):
    assert steps.backtracks(judged(writes)) == is_backtracking


def test_a_step_is_not_seen_just_because_nothing_broke_it():
    crash = Ending("error", "NameError: x", "a.py", 1, "NameError")
    states = {
        one.id: one.state([judged("", "", ending=crash)]) for one in steps.search_steps(rules(4))
    }
    assert states.pop("ends") == steps.FAILS
    assert set(states.values()) == {steps.NOT_SEEN}


def test_a_stored_headline_becomes_an_id_that_is_still_in_use():
    assert id_of("Your search left guesses on the board.") == ids.LEFT_BEHIND
    assert id_of(ids.LEFT_BEHIND) in HEADLINES
