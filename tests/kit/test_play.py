"""Playing a board by hand, in a real browser."""

import pytest

from support import ANSWER, BOARDS, EXAMPLE, labkit

START = "".join(EXAMPLE)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("play") / "game.html"
    assert labkit("play", BOARDS / "example-6x6.in", "-o", path).returncode == 0
    return path


def shown(page):
    return page.evaluate(
        "[...document.querySelectorAll('.cell')].map((x) => x.dataset.value).join('')"
    )


def words(page):
    return page.evaluate("document.querySelector('.words').innerText")


def tap(page, row, column, times=1):
    for _ in range(times):
        page.click(f'.cell[aria-label^="row {row}, column {column}:"]')


def test_a_click_cycles_a_cell_and_a_given_stays(visit_in_both, game):
    page = visit_in_both(game)
    for value in "BW-":
        tap(page, 1, 2)
        assert shown(page) == "B" + value + START[2:]
    tap(page, 1, 1)
    assert shown(page) == START and "is a given" in words(page)


def test_a_broken_rule_is_marked_and_can_be_undone(visit_in_both, game, accessible):
    page = visit_in_both(game)
    tap(page, 1, 2)
    tap(page, 1, 3)
    assert "Row 1 (BBB-B-) has three B side by side" in words(page)
    assert page.evaluate("document.querySelectorAll('.cell [data-mark=broken]').length") >= 3
    accessible(page)
    page.click("#play-undo")
    assert shown(page) == "BB" + START[2:]
    page.click("#play-restart")
    assert shown(page) == START


def test_a_hint_points_and_then_explains_but_a_wrong_cell_comes_first(visit, game):
    page = visit(game)
    page.click("#play-hint")
    assert words(page).startswith("Look at row 4.")
    page.click("#play-hint")
    assert "two whites" in words(page) and shown(page) == START
    tap(page, 1, 2)
    page.click("#play-hint")
    assert words(page).startswith("The blue in row 1, column 2 is wrong.")


def test_going_back_to_a_guess_grows_the_tree(visit, game):
    page = visit(game)
    page.click("#play-guess")
    tap(page, 1, 2)
    tap(page, 1, 3)
    page.click("#play-back")
    assert shown(page) == START and "you have tried blue in row 1, column 2" in words(page)
    tap(page, 1, 2, times=2)
    assert page.locator("#play-tree .node").count() >= 3


def test_the_hint_after_a_wrong_guess_says_to_go_back_and_never_to_empty_it(visit, game):
    page = visit(game)
    for row, column in ((6, 1), (3, 1)):  # blue is wrong in the first, and right in the second
        page.click("#play-guess")
        tap(page, row, column)
    for _ in range(2):
        page.click("#play-hint")
        assert "Empty" not in words(page)
    assert "row 6, column 1 is wrong. It was a guess, so press Back to my guess 2" in words(page)
    page.click("#play-back")
    page.click("#play-hint")
    assert words(page).strip().endswith("press Back to my guess.")
    page.click("#play-back")
    assert shown(page) == START and "tried blue in row 6, column 1" in words(page)


def test_the_keys_fill_a_cell_after_a_button_was_pressed(visit, game):
    page = visit(game)
    tap(page, 1, 2, times=2)
    page.click("#play-guess")
    page.keyboard.press("b")
    assert shown(page) == "BWB" + START[3:]
    page.click("#play-back")
    page.keyboard.press("w")
    assert shown(page) == "BWW" + START[3:]


def test_the_game_and_its_undo_outlive_a_reload(visit, game):
    page = visit(game)
    tap(page, 1, 2, times=2)
    page.click("#play-guess")
    tap(page, 1, 3)
    tree = page.inner_html("#play-tree")
    page.reload()
    assert (shown(page), page.inner_html("#play-tree")) == ("BWB" + START[3:], tree)
    page.click("#play-undo")
    page.reload()
    assert shown(page) == "BW" + START[2:]


def test_the_game_works_where_the_browser_allows_no_storage(browser, game):
    with browser.new_context() as context:
        context.add_init_script(
            "Object.defineProperty(window, 'sessionStorage', {get() {throw 0}})"
        )
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(game.as_uri())
        tap(page, 1, 2)
        assert (shown(page), errors) == ("BB" + START[2:], [])


@pytest.mark.slow
def test_the_board_can_be_solved_by_keys_alone(visit, game):
    page = visit(game)
    for row in ANSWER:
        page.keyboard.press("Home")
        for color in row:
            page.keyboard.press(color.lower())
            page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowDown")
    assert shown(page) == "".join(ANSWER) and "Solved!" in words(page)


@pytest.mark.parametrize("lab", ["three-in-a-row", "sudoku"])
@pytest.mark.slow
def test_each_page_of_a_handout_is_accessible(visit_in_both, tmp_path, accessible, lab):
    assert labkit("handout", lab, "-o", tmp_path / "lab").returncode == 0
    pages = sorted((tmp_path / "lab").glob("*.html"))
    assert len(pages) >= 2
    for path in pages:
        accessible(visit_in_both(path))
