"""The review page, used in a browser."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from labkit.checks.results import Change, Failure, Mend, Outcome, Result
from labkit.course.table import read_table
from labkit.gradebook.marks import similarity
from labkit.gradebook.store.decisions import Decision, save_decision
from labkit.gradebook.student import Student
from samples_class import (
    GAVE_UP,
    LAB,
    LARGE,
    MARKUP,
    RIGHT,
    SOLVER,
    TOO_STRICT,
    decide,
    feedback_of,
    give_roster,
    hand_in,
    new_folder,
    report,
    result,
    serving,
)
from support import ROOT, sheet

SIGNED = f"{TOO_STRICT}\n# By Cy Quennell </code></textarea>{MARKUP}\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    path = new_folder(tmp_path_factory.mktemp("grades"), "[late]\nflat = 10")
    hand_in(path, Student("Ann", "1", "yes"))
    hand_in(path, Student("Bo", "2", "no"), result(LARGE, GAVE_UP), "pass\n" * 50)
    hand_in(path, Student("Cy Quennell", "3", "no"), result(LARGE, GAVE_UP), SIGNED)
    hand_in(path, Student("Di", "4", "no"), result(LARGE, mended=True), RIGHT)
    hand_in(path, Student(MARKUP, "5", "no"), Result.refused(LAB, ValueError(MARKUP)), "")
    report(path)
    return path


@pytest.fixture
def folder(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "grades")


@pytest.fixture
def review(folder, browser):
    """A context that gives the open page. The test fails if the page errs or leaves its server."""

    @contextmanager
    def opened(name=MARKUP):
        trouble = []
        with serving(folder) as server, browser.new_context() as context:
            page = context.new_page()
            page.on("pageerror", trouble.append)
            page.on("dialog", trouble.append)
            page.on("request", lambda r: r.url.startswith(server.address) or trouble.append(r.url))
            page.goto(server.address)
            page.locator("#queue").get_by_text(name, exact=True).click()
            at(page, name)
            yield page
        assert trouble == []

    return opened


def at(page, name):
    expect(page.locator("#heading h2")).to_contain_text(name)


def press(page, *keys):
    """Press each key, and type whatever is given in a list."""
    for key in keys:
        page.keyboard.type(key[0]) if isinstance(key, list) else page.keyboard.press(key)


def test_a_class_is_marked_from_the_keyboard(review, folder):
    with review() as page:
        titles = page.locator("#queue h2").all_inner_texts()
        assert [title for title in titles if "Similar" not in title] == [
            "Odd statuses 1", "Mends to confirm 1", f"{GAVE_UP} 2", "Every check passed 1"
        ]  # fmt: skip
        press(page, "m", ["12,5"], "Control+Enter")
        at(page, "Di")
        press(page, "x")
        expect(page.locator("#sum b")).to_have_text("76")
        press(page, "c", ["Read the error message."], "Escape", "n", ["SECRET"], "Escape", "d")
        expect(page.locator("#counts")).to_have_text("2 of 5 done · none needs a person")
        press(page, "/", ["bo"], "Enter")  # and on, without waiting for Bo to be shown
        press(page, "g", ["Try a full line."], "Escape", "+", ["-1"], "Enter", "j")
        at(page, "Cy")
        press(
            page,
            "ArrowDown",
            "l",
            ["Here."],
            "Escape",
            "c",
            ["error"],
            "Tab",
            "Enter",
            "Escape",
            "j",
        )
        at(page, "Ann")
        page.get_by_label("Waive").check()
        expect(page.locator("#saved")).to_have_text("Saved, reports up to date")
        assert [sheet(folder)[key]["score"] for key in "12345"] == ["100", "75", "76", "76", "12.5"]
    assert "Try a full line." in feedback_of(folder, "2")
    assert (
        "Comment: Try a full line.\n\nRead the error message.\n\n"
        f"Comment on {SOLVER}:13\n    Here.\n"
    ) in feedback_of(folder, "3")
    assert "SECRET" not in feedback_of(folder, "4")


@pytest.mark.slow
def test_places_jump_names_hide_and_the_replay_is_a_click_away(review):
    with review("Cy Quennell") as page:
        assert ">= size // 2" in page.locator(".pointed").inner_text()
        assert f"</textarea>{MARKUP}" in page.locator("#code").inner_text()
        page.get_by_role("link", name=f"{SOLVER}:40").click()
        expect(page.locator(".chosen i")).to_have_text("40")
        expect(page.locator(".chosen")).to_be_in_viewport()
        press(page, "h")
        at(page, "Student ")
        assert "Quennell" not in page.content() + page.url
        with page.expect_popup() as popup:
            press(page, "r")
        expect(popup.value.locator("body")).to_contain_text(GAVE_UP, timeout=30_000)
        assert "Quennell" not in popup.value.content()


@pytest.mark.slow
def test_a_slip_is_told_and_not_left_behind(review, folder):
    with review("Bo") as page:
        press(page, "m", ["9O"], "Enter", "j")
        expect(page.locator("#trouble")).to_contain_text("Not saved: points is '9O'")
        expect(page.get_by_label("Set mark")).to_be_focused()
        page.get_by_label("Set mark").fill("950")
        press(page, "Enter")
        expect(page.locator("#sum")).to_contain_text("More than the total")
        expect(page.locator("#trouble")).to_be_empty()


@pytest.mark.slow
def test_a_conflict_comes_first_and_is_settled_by_a_person(review, folder):
    submission = report(folder)[0]["1"].submission
    for by, points in (("ta2", 60), ("ta3", 70)):
        save_decision(folder, Decision("1", submission, {"points": points}, by=by))
    save_decision(folder, Decision("1", "older", {"comment": "Old."}))
    with review("Ann") as page:
        assert page.locator("#queue a").first.inner_text().strip() == "Ann"
        press(page, "d")
        expect(page.locator("#trouble")).to_have_text("Settle the conflict first.")
        page.get_by_role("button", name="Use ta3's").click()
        expect(page.locator('[name="points"]')).to_have_value("70")
        page.get_by_role("button", name="Drop them").click()
        expect(page.locator("#status")).to_have_text("graded; overridden")
    assert sheet(folder)["1"]["score"] == "70" and "Old." not in feedback_of(folder, "1")


@pytest.mark.slow
def test_it_is_accessible(review, folder, accessible):
    hand_in(folder, Student("Di", "4", "yes"), result(LARGE, GAVE_UP, mended=True), SIGNED)
    for by in ("ta2", "ta3"):
        answers = {"note": by, "comment": "Old.", f"line {SOLVER}:12": "Here."}
        save_decision(folder, Decision("4", "older", answers, by=by))
    with review("Di") as page:
        expect(page.locator(".conflict")).to_be_visible()
        accessible(page)


@pytest.mark.skipif(not similarity.is_installed(), reason="no similarity extra")
@pytest.mark.slow
def test_a_pair_is_shown_side_by_side(review, accessible):
    with review("Ann") as page:
        page.get_by_role("link", name="Ann and Di").click()
        at(page, "100% alike")
        left, right = (
            side.locator(".shared").all_inner_texts() for side in page.locator(".code").all()
        )
        assert left == right and len(left) > 15
        accessible(page)


@pytest.mark.slow
def test_it_moves_on_and_is_accessible_in_firefox(folder, firefox, accessible):
    shows = """async (name) => {
      const heading = () => document.querySelector("#heading h2")?.textContent ?? "";
      for (let tries = 0; tries < 200 && !heading().includes(name); tries++)
        await new Promise((later) => setTimeout(later, 50));
      return heading().includes(name);
    }"""
    with serving(folder) as server:
        firefox.set_viewport_size({"width": 1280, "height": 720})
        firefox.goto(server.address)
        assert firefox.evaluate(shows, MARKUP)
        firefox.keyboard.press("j")
        assert firefox.evaluate(shows, "Di")
        accessible(firefox)
        firefox.goto("about:blank")


def other_tab(page, name):
    tab = page.context.new_page()
    tab.goto(page.url)
    at(tab, name)
    return tab


@pytest.mark.slow
def test_a_number_is_saved_where_the_cursor_stays_and_another_tab_learns_of_it(review, folder):
    with review("Bo") as page:
        tab = other_tab(page, "Bo")
        page.bring_to_front()
        said = page.evaluate("""() => {
          const field = document.querySelector('[name="points"]');
          field.focus();
          document.execCommand("insertText", false, "60");
          return document.getElementById("saved").textContent;
        }""")
        assert said == "Not saved yet"
        expect(page.locator("#saved")).to_contain_text("Saved")
        expect(tab.get_by_label("Set mark")).to_have_value("60")
        tab.get_by_label("Adjust").fill("10")
        expect(tab.locator("#sum b")).to_have_text("70")
        expect(page.locator("#trouble")).to_contain_text("Someone else has just changed")
        page.get_by_label("Set mark").fill("55")  # without having seen that
        expect(page.locator(".conflict")).to_contain_text("the adjustment: +10")
        page.get_by_role("button", name="Keep both").click()
        expect(page.locator("#sum b")).to_have_text("65")
        page.get_by_role("button", name="Undo the adjustment").click()
        expect(page.locator("#sum b")).to_have_text("55")


@pytest.mark.slow
def test_a_double_click_acts_once_and_a_text_in_conflict_takes_no_typing(review, folder):
    submission = report(folder)[0]["2"].submission
    for by in ("ta2", "ta3"):
        save_decision(folder, Decision("2", submission, {"comment": f"By {by}."}, by=by))
        save_decision(folder, Decision("2", submission, {"note": f"Of {by}."}, by=by))
    with review("Bo") as page:
        expect(page.locator('[name="comment"]')).to_be_disabled()
        page.get_by_role("button", name="Keep both").first.dblclick(delay=150)
        expect(page.locator(".conflict")).to_have_count(1)
        page.get_by_role("button", name="Keep both").click()
        expect(page.locator(".conflict")).to_have_count(0)
        page.locator("#done").dblclick(delay=150)
        at(page, MARKUP)
    grades = report(folder)[0]
    assert [key for key, grade in grades.items() if "done" in grade.decided.answers] == ["2"]
    assert sorted(grades["2"].comment.split("\n\n")) == ["By ta2.", "By ta3."]


@pytest.mark.slow
def test_a_group_comment_says_whom_it_reaches_and_loses_no_other(review, folder):
    hand_in(folder, Student("Ed", "6", "no"), result(LARGE, GAVE_UP))
    decide(folder, "6", "ta2", **{"about gave-up": "From another share."})
    with review("Bo") as page:
        expect(page.locator(".reach")).to_contain_text("It reaches 2: Bo, Cy Quennell.")
        expect(page.locator(".reach")).to_contain_text("Ed keeps another comment")
        press(page, "g", ["Mine."], "Escape")
        expect(page.locator("#saved")).to_have_text("Saved, reports up to date")
        assert "Mine." in feedback_of(folder, "3") and "another share" in feedback_of(folder, "6")
        page.get_by_role("button", name="Give them this one").click()
        expect(page.locator(".reach")).to_contain_text("It reaches 3")
    assert "Mine." in feedback_of(folder, "6")


@pytest.mark.slow
def test_questions_are_answered_on_the_page_and_the_upload_follows(review, folder, accessible):
    names = ["Ann", "Bo", "Cy Quenell", "Di", "Ed", "Flo"]
    rows = "".join(f"{name},{101 + n},A,\n" for n, name in enumerate(names))
    give_roster(folder, f"Student,ID,Section,Lab 1 (5)\n{rows}")
    with review("Ann") as page:
        page.get_by_text("Goes to: Ann (101)").click()
        page.get_by_label("Add a partner").fill("Ed (105)")
        press(page, "Enter")
        at(page, "Ann and Ed")
        page.get_by_label("Handed in").fill("2030-01-01 10:00")
        page.get_by_label("Due for this student").fill("2030-01-02")
        press(page, "Enter", "u")
        expect(page.locator("#statement")).to_contain_text("no marks go")
        accessible(page)
        page.get_by_label("Out of").fill("10")
        press(page, "Enter")
        expect(page.locator("#statement")).to_contain_text("4 marks go")
        page.get_by_role("button", name="Cy Quenell (103) likely").click()
        expect(page.locator("#statement")).to_contain_text("5 marks go")
        page.get_by_role("button", name="Nobody's").click()
        expect(page.locator(".question")).to_have_count(0)
        page.get_by_role("button", name="Give them a zero").click()
        expect(page.locator("#statement")).to_contain_text("6 marks go, with 1 zero")
        page.locator("#answered li", has_text="Cy Quenell").get_by_role("button").click()
        expect(page.locator("#statement")).to_contain_text("4 marks go.")
    assert (folder / "upload/marks.csv").read_text("utf-8").splitlines()[1:] == [
        "Ann,101,A,10.00", "Bo,102,A,7.60", "Di,104,A,9.00", "Ed,105,A,10.00"
    ]  # fmt: skip


@pytest.mark.slow
def test_a_mended_sudoku_program_is_marked(review, folder):
    shutil.rmtree(folder)
    new_folder(folder, lab="sudoku")
    outcomes = [Outcome(check, check, True) for check in read_table("sudoku").points]
    outcomes[-3] = Outcome(
        "containers", "containers", False, Failure("A set.", keeps=2 / 3), "main.py:3"
    )
    mend = Mend(
        [Change("slip", "adds a colon", "main.py", 1)], "", {}, Result("sudoku", outcomes=outcomes)
    )
    broken = Result("sudoku", status="does not load", message="A colon is missing.", mend=mend)
    code = (ROOT / "tests/kit/programs/r01/main.py").read_text("utf-8")
    hand_in(folder, Student("Ann", "1"), broken, code, "main.py")
    with review("Ann") as page:
        expect(page.locator("fieldset", has_text="Design evidence")).to_contain_text("A set.")
        expect(page.locator("#sum b")).to_have_text("85")
        page.get_by_label("Points for: containers").fill("15")
        expect(page.locator("#sum b")).to_have_text("90")
        with page.expect_popup() as popup:
            page.get_by_role("link", name="Replay a sample puzzle").click()
        expect(popup.value.locator("body")).to_contain_text("Backtracking by", timeout=30_000)
    assert sheet(folder)["1"]["containers"] == "15"
