"""What the replay page marks, and where it scrolls, in a real browser."""

import json
import re

import pytest

from labkit.labs.three_in_a_row.instructor.example import example_search
from labkit.pages import script_json
from labkit.replay.page import page_html
from samples_three import plain
from support import BOARDS, EXAMPLE, labkit, write

PHONE = {"width": 375, "height": 667}
IS_IN_SIGHT = """(selector) => {
  const target = document.querySelector(selector), box = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""


@pytest.fixture(scope="module")
def wrong(tmp_path_factory):
    """The replay of a solver whose lineOk refuses a line that is half blue."""
    solver = plain(("count(BLUE) >", "count(BLUE) >="))
    folder = write(tmp_path_factory.mktemp("wrong"), {"threeInARowSolver.py": solver})
    labkit("watch", BOARDS / "example-6x6.in", "--solver", folder, "-o", folder / "page.html")
    return folder / "page.html"


def test_the_example_marks_the_step_of_the_algorithm(visit, tmp_path, accessible):
    write(tmp_path, {"page.html": page_html(example_search(EXAMPLE, "example"))})
    page = visit(tmp_path / "page.html")
    marked = page.locator("#algorithm [aria-current]")
    assert marked.inner_text().startswith("Find the next empty cell")
    for words in ("usually blue", "usually blue", "the other color"):
        page.keyboard.press("ArrowRight")
        assert words in marked.inner_text()
    while "Undo: take" not in page.inner_text("#sentence"):
        page.keyboard.press("ArrowRight")
    assert marked.inner_text().startswith("If both fail")
    page.keyboard.press("End")
    assert marked.inner_text().startswith("If there is none")
    accessible(page)


def test_the_call_that_the_finding_names_is_marked_at_its_step_only(visit, wrong):
    page = visit(wrong)
    assert page.evaluate(IS_IN_SIGHT, ".deciding")
    assert re.match(r"lineOk\(.*→ False", page.locator(".deciding").first.inner_text())
    page.keyboard.press("Home")
    assert page.locator(".deciding").count() == 0


@pytest.mark.parametrize("call", [0, 1], ids=["still running", "ended earlier"])
def test_a_named_call_is_in_sight_whenever_it_ran(visit, wrong, tmp_path, call):
    html = wrong.read_text("utf-8")
    stored = re.search(r'id="page-data"[^>]*>(.*?)</script>', html)[1]
    data = json.loads(stored)
    data["finding"]["call"] = call
    write(tmp_path, {"page.html": html.replace(stored, script_json(data))})
    page = visit(tmp_path / "page.html")
    assert page.evaluate(IS_IN_SIGHT, ".deciding")
    named = page.locator(".deciding").first
    assert named.inner_text().startswith(["findSolution(", "nextEmpty("][call])
    named.click()
    assert page.locator("#lines .running").count() == 1


def test_show_step_scrolls_to_the_line_on_a_phone(visit, wrong):
    page = visit(wrong)
    page.set_viewport_size(PHONE)
    assert not page.evaluate(IS_IN_SIGHT, "#lines .found")
    page.click("#alert-go")
    assert page.evaluate(IS_IN_SIGHT, "#lines .found")
