"""The replay page, in a real browser."""

import json
import re

import pytest

import samples_sudoku
from checking import labelled
from labkit.labs.three_in_a_row import LAB
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from samples_three import MISTAKES, PLAIN, RIGHT, wrapped
from support import ANSWER, BOARDS, EXAMPLE, labkit, sampled, write

BOARD = BOARDS / "example-6x6.in"
SOLVER = LAB.starter
SOLVERS = labelled("solvers")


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
    assert "row 0 (BBB-B-) has three B side by side" in page.inner_text("#sentence")
    assert (page.locator(".broken").count(), page.locator(".current").count()) == (4, 1)
    assert page.locator("dd").all_inner_texts()[1:] == ["2", "0", "2"]
    page.keyboard.type("++++ ")
    page.wait_for_selector("#ending")
    assert shown(page) == "".join(ANSWER)


@pytest.mark.parametrize(
    "name", sampled([*RIGHT, *(n for n, one in SOLVERS.items() if one.is_right)])
)
def test_a_right_solver_is_accused_of_nothing(tmp_path, name):
    files = RIGHT.get(name)
    if files is not None:
        write(tmp_path, files if isinstance(files, dict) else {SOLVER: files})
    submission = load_submission(LAB.name, tmp_path if files else SOLVERS[name].folder)
    runner = Runner(LAB, submission, Limits())
    for rows, answer in ((EXAMPLE, ANSWER), (LAB.read_puzzle(BOARDS / "unsolvable-6x6.in"), None)):
        judgment, finding = LAB.diagnoser(runner).examine(rows, answer)
        assert (judgment.trace.truthy, finding) == (bool(answer), None)


def test_a_right_solver_opens_at_the_start_with_no_alert(watch, visit):
    page = visit(watch(RIGHT["propagates"]))
    assert page.is_hidden("#alert") and step_of(page) == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("leaves-guesses", "had not taken that back"),
        ("checks-only-when-full", "The recursive call is at"),
        ("ignores-the-result", "The board was solved"),
        ("too-strict", "line.count(BLUE) >= len(line) // 2 was True"),
    ],
)
@pytest.mark.slow
def test_a_wrong_solver_opens_at_its_first_mistake(watch, visit, name, words):
    page = visit(watch(MISTAKES[name][0]))
    assert words in page.inner_text("#alert-text")
    assert page.inner_text("#alert-step") == str(step_of(page))
    assert "findSolution(board)" in page.inner_text("#stack")
    assert "def findSolution(board):" in page.inner_text("#lines")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "never ends"),
        ("__import__('os')._exit(1)", "before its work was done"),
    ],
)
@pytest.mark.slow
def test_a_crash_still_gives_the_steps_before_it(watch, visit, statement, words):
    page = visit(watch(wrapped(f"    board.setCell(0, 1, WHITE)\n    {statement}")))
    assert shown(page).startswith("BW--B-")
    assert page.inner_text("main").count(words) == 1
    assert "dead end" not in page.inner_text("#sentence")


def test_names_and_output_stay_text(watch, visit, tmp_path):
    markup = "</script><!--<script>alert(1)</script>$data"
    board = write(tmp_path, {"&lt;$data.in": BOARD.read_bytes()}) / "&lt;$data.in"
    page = visit(watch(wrapped(f"    print({markup!r})\n    raise ValueError({markup!r})"), board))
    assert (page.inner_text("h1"), page.text_content("#output").strip()) == (board.name, markup)
    assert markup in page.inner_text("#alert")


@pytest.mark.slow
def test_a_long_search_is_cut_off_and_stays_small_and_folded(watch, visit):
    path = watch(PLAIN, BOARDS / "allBlank14.in")
    assert path.stat().st_size < 3_000_000
    page = visit(path)
    page.keyboard.press("End")
    steps = step_of(page)
    assert steps == 200_000 and f"stopped after {steps:,} steps" in page.inner_text("#ending")
    page.fill("#scrubber", str(steps * 15 // 16))
    assert shown(page) == recorded(path, steps * 15 // 16)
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_students_sudoku_is_replayed_beside_its_code(visit, tmp_path):
    folder = write(tmp_path / "mine", {"main.py": samples_sudoku.MISTAKES["no-box-rule"][0]})
    path = tmp_path / "page.html"
    labkit("watch", BOARDS / "sudoku/valid.txt", "--solver", folder, "-o", path)
    page = visit(path)
    assert "no candidate" in page.inner_text("#alert-title")
    assert "def sees(self, i, digit):" in page.inner_text("#lines")
    assert shown(page) == recorded(path, step_of(page))


@pytest.fixture(scope="module")
def with_a_finding(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("found"), {"s.py": MISTAKES["leaves-guesses"][0]})
    labkit("watch", BOARD, "--solver", folder / "s.py", "-o", folder / "page.html")
    return folder / "page.html"


@pytest.mark.slow
def test_the_replay_is_accessible(visit_in_both, with_a_finding, accessible):
    accessible(visit_in_both(with_a_finding))


@pytest.mark.slow
def test_the_solution_by_hand_is_accessible_and_names_every_cell(
    visit_in_both, tmp_path, accessible
):
    labkit("explain", BOARD, "-o", tmp_path / "hand.html")
    page = visit_in_both(tmp_path / "hand.html")
    accessible(page)
    sentences = page.evaluate("DATA.reasons.map((step) => step.sentence)")
    assert len(sentences) > 10
    assert all(re.search(r"(?i)(row|column) \d", sentence) for sentence in sentences)


def test_space_on_a_button_presses_it_and_does_not_play(visit, with_a_finding):
    page = visit(with_a_finding)
    page.keyboard.press("Home")
    page.focus("#step")
    page.keyboard.press("Space")
    assert (step_of(page), page.inner_text("#play-label")) == (1, "Play")


# The test runs the next frame itself, so a redraw cannot fall between finding a node and aiming.
HOLD_FRAMES = """() => {
    window.requestAnimationFrame = (callback) => { window.nextFrame = callback; return 1; };
    window.cancelAnimationFrame = () => { window.nextFrame = null; };
}"""


def test_a_slow_click_on_a_node_counts_while_the_replay_plays(watch, visit):
    page = visit(watch(PLAIN))
    page.fill("#scrubber", "3")
    page.select_option("#speed", "8")
    page.evaluate(HOLD_FRAMES)
    page.click("#play")
    page.evaluate("window.nextFrame(0)")
    assert (step_of(page), page.inner_text("#play-label")) == (4, "Pause")
    page.hover('.node[data-step="1"]')
    page.mouse.down()
    page.evaluate("window.nextFrame?.(250)")
    page.mouse.up()
    assert (step_of(page), page.inner_text("#play-label")) == (1, "Play")


def test_the_tree_is_reached_and_walked_by_keys(visit, with_a_finding):
    page = visit(with_a_finding)
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.evaluate("Boolean(document.activeElement.closest('#scroller'))"):
            break
    before = step_of(page)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    assert step_of(page) < before


def test_the_page_opens_at_its_finding_beside_the_code(visit, with_a_finding):
    page = visit(with_a_finding)
    assert page.inner_text("#alert-step") == str(step_of(page)) != "0"
    assert "def findSolution(board):" in page.inner_text("#lines")
