"""The steps of a search, and the cap on a program without one, as an instructor sees them."""

import re
from dataclasses import replace

from labkit.diagnosis import steps
from labkit.gradebook.review.queue import sections
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.review.views import Views
from labkit.lab import find_lab
from samples_class import CHECKS, LAB, decide, feedback_of, hand_in, new_folder, report, result

CAP = 30
STATES = {
    "places": steps.WORKS,
    "keeps": steps.FAILS,
    "undoes": steps.HIDDEN,
    "backtracks": steps.NOT_SEEN,
}


def page(folder, student):
    return Views(Session(folder, "ta1"), False).student(key_of(student))


def shown_steps(html):
    card = re.search(r'(?s)id="steps".*?</details>', html)[0]
    return dict(re.findall(r"<span>(.*?)</span> <b>(.*?)</b>", card))


def queue(folder):
    found = sections(list(report(folder)[0].values()))
    return {grade.student.id: section.title for section in found for grade in section.grades}


def test_steps_are_shown_and_unseen_ones_are_queued_if_they_could_matter(tmp_path):
    folder = new_folder(tmp_path)
    searching = {"progress": STATES, "search": steps.UNSEEN_SEARCH}
    hand_in(folder, "1", replace(result(CHECKS), **searching))
    hand_in(folder, "2", replace(result(["booleans"]), **searching))
    hand_in(folder, "3", replace(result(CHECKS), steps={"Old one": True, "Old two": False}))
    title = find_lab(LAB).wording.step
    assert shown_steps(page(folder, "1")) == {title(step): STATES[step] for step in STATES}
    assert shown_steps(page(folder, "3")) == {"Old one": "works", "Old two": "not shown to work"}
    assert [key for key, title in queue(folder).items() if "could not tell" in title] == ["1"]


def test_a_search_cap_that_binds_is_told_and_can_be_lifted(tmp_path):
    folder = new_folder(tmp_path, f"[rules]\nno_search = {CAP}")
    hand_in(folder, "1", replace(result(["booleans"]), search=steps.NO_SEARCH))
    hand_in(folder, "2", replace(result(CHECKS), search=steps.NO_SEARCH))
    grades = report(folder)[0]
    assert grades["1"].score == CAP and "capped" in grades["1"].status
    assert "Lift the cap: 96" in page(folder, "1") and "Lift the cap" not in page(folder, "2")
    assert [key for key, title in queue(folder).items() if "Capped" in title] == ["1"]

    assert decide(folder, "1", cap=False).score == CAP  # which is the design's
    lifted = decide(folder, "1", cap__search=False)
    assert lifted.score == 96 and "search cap lifted" in lifted.status
    told = feedback_of(folder, "1")
    assert "counts as a search" in told and "no backtracking search" not in told
    assert decide(folder, "1", cap__search=True).score == CAP
