"""The replay page, in a real browser."""

import json
import re

import pytest

from samples_three import MISTAKES, PLAIN, RIGHT, wrapped
from support import ANSWER, BOARDS, EXAMPLE, labkit, write

BOARD = BOARDS / "example-6x6.in"


@pytest.fixture
def watch(tmp_path):
    def page_for(source, board=BOARD):
        solver = ["--solver", write(tmp_path, {"s.py": source}) / "s.py"] if source else []
        done = labkit("watch", board, *solver, "-o", tmp_path / "page.html")
        assert done.returncode == 0, done.stderr
        return tmp_path / "page.html"

    return page_for


def recorded(path, step):
    """Return the cells after so many steps, worked out apart from the page's own code."""
    data = json.loads(
        re.search('type="application/json">(.*?)</script>', path.read_text("utf-8"))[1]
    )
    cells = list(data["start"])
    for write_code in data["writes"][:step]:
        cell, symbol = divmod(write_code, len(data["symbols"]))
        cells[cell] = data["symbols"][symbol]
    return "".join(cells).replace("0", "-")


def shown(page):
    return "".join(text or "-" for text in page.locator(".cell").all_text_contents())


def step_of(page):
    return int(page.input_value("#scrubber"))


def test_stepping_scrubbing_and_clicking_show_the_recorded_board(watch, visit):
    path = watch(PLAIN)
    page = visit(path)
    assert shown(page) == "".join(EXAMPLE)
    for act, step in (
        (lambda: page.click("#step"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.click("#back"), 1),
        (lambda: page.fill("#scrubber", "40"), 40),
        (lambda: page.keyboard.press("ArrowLeft"), 39),
        (lambda: page.fill("#scrubber", "9"), 9),
        (lambda: page.click('.node[data-step="3"]'), 3),
        (lambda: page.keyboard.press("Home"), 0),
        (lambda: page.keyboard.press("d"), 2),
    ):
        act()
        assert (step_of(page), shown(page)) == (step, recorded(path, step))
    assert "three blues side by side in row 1" in page.inner_text("#sentence")
    assert (page.locator(".broken").count(), page.locator(".current").count()) == (3, 1)
    assert page.locator("dd").all_inner_texts()[1:] == ["2", "0", "2"]
    page.keyboard.type("++++ ")
    page.wait_for_selector("#ending")
    assert shown(page) == "".join(ANSWER)


@pytest.mark.parametrize(
    "name", ["reference", "own-stack", "checks-before-placing", "whole-board-on-entry"]
)
def test_a_right_solver_is_accused_of_nothing(watch, visit, name):
    assert visit(watch(RIGHT[name])).is_hidden("#alert")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("leaves-guesses", "never reset"),
        ("checks-only-when-full", "carried on past a broken rule"),
        ("ignores-the-result", "was solved, but the search went on"),
    ],
)
def test_a_wrong_solver_opens_at_its_first_mistake(watch, visit, name, words):
    page = visit(watch(MISTAKES[name][0]))
    assert words in page.inner_text("#sentence")
    assert f"at step {step_of(page)}:" in page.inner_text("#alert")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "endless loop"),
        ("__import__('os')._exit(1)", "exited"),
    ],
)
def test_a_crash_still_gives_the_steps_before_it(watch, visit, statement, words):
    page = visit(watch(wrapped(f"    board.setCell(0, 1, WHITE)\n    {statement}")))
    assert shown(page).startswith("BW--B-")
    assert words in page.inner_text("#ending")


def test_names_and_output_stay_text(watch, visit, tmp_path):
    markup = "</script><!--<script>alert(1)</script>$data"
    board = write(tmp_path, {"&lt;$data.in": BOARD.read_bytes()}) / "&lt;$data.in"
    page = visit(watch(wrapped(f"    print({markup!r})\n    raise ValueError({markup!r})"), board))
    assert (page.inner_text("h1"), page.text_content("#output").strip()) == (board.name, markup)
    assert markup in page.inner_text("#ending")


def test_a_long_search_is_cut_off_and_stays_small_and_folded(watch, visit):
    path = watch(PLAIN, BOARDS / "allBlank14.in")
    assert path.stat().st_size < 3_000_000
    page = visit(path)
    assert "stopped after 200,000 steps" in page.inner_text("#alert")
    page.fill("#scrubber", "187654")
    assert shown(page) == recorded(path, 187_654)
    assert page.locator(".node").count() < 700
    assert page.locator(".node.fold").count() > 0
    page.evaluate("document.getElementById('scroller').scrollTop = 0")
    page.click('.node[data-step="1"]')
    assert shown(page) == recorded(path, 1)


def test_a_sudoku_shows_the_candidates(watch, visit):
    path = watch(None, BOARDS / "sudoku/valid.txt")
    page = visit(path)
    page.click("#step")
    assert page.locator("#candidates span").all_inner_texts() == ["4", "5"]
    page.keyboard.press("End")
    assert shown(page) == recorded(path, step_of(page))
    assert (shown(page)[:9], page.locator("dd").nth(1).inner_text()) == ("483921657", "200")


def test_the_solution_by_hand_lights_each_reason(visit, tmp_path):
    labkit("explain", BOARD, "-o", tmp_path / "hand.html")
    page = visit(tmp_path / "hand.html")
    page.click('[data-step="1"]')
    assert page.locator(".reason").all_inner_texts() == ["W", "W"]
    assert "next to two whites" in page.inner_text("#sentence")
    page.keyboard.press("End")
    assert shown(page) == "".join(ANSWER)


def test_watch_demonstrates_for_the_skeleton_and_refuses_bad_files(tmp_path):
    page = tmp_path / "page.html"
    assert "still the skeleton" in labkit("watch", BOARD, "-o", page).stdout
    for arguments in (
        [BOARD, "-o", tmp_path / "solver.py"],
        [BOARD, "--solver", "nothing.py", "-o", page],
        ["nothing.in", "-o", page],
        [BOARDS / "sudoku/invalid.txt", "-o", page],
    ):
        assert labkit("watch", *arguments).returncode == 2
