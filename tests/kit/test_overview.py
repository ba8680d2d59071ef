"""The overview, the listings and the lecture's replays."""

import pytest

from labkit.gradebook.reports.anonymize import Names
from labkit.gradebook.store.settings import read_settings
from labkit.gradebook.student import CANVAS, Student
from samples_class import GAVE_UP, LARGE, MARKUP, TOO_STRICT, hand_in, new_folder, report, result
from support import write

SIGNED = f'''"""By Zoë Quennell, with thanks to Partnerson."""
{TOO_STRICT.replace("viableLine", "quennellCheck")}
# Remarkable comment
ZOE_ID, AUTHOR = 20241234, "Partnerson"
print("Printedword", 4711)
'''


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = new_folder(tmp_path_factory.mktemp("grades"))
    rows = ["BWBW", "WBWB", "BWWB", "WB--"]
    hand_in(path, Student("Zoë Quennell", "4711"), result(LARGE, GAVE_UP, rows), SIGNED)
    hand_in(path, Student("W" * 300, "x" * 80), result(LARGE, GAVE_UP, mended=True))
    old = result(["booleans"])
    next(o for o in old.outcomes if o.failure).failure.cause = "An old guess"
    hand_in(path, Student(MARKUP, "3"), old, f"# </ol>{MARKUP}")
    write(path, {"overrides.csv": f"id,points,comment\n3,,{MARKUP}\n{MARKUP},1,\n"})
    settings = read_settings(path)
    settings.unsandboxed = True
    settings.save(path)
    report(path)
    return path


def test_it_sorts_links_and_keeps_text_as_text(folder, visit):
    page = visit(folder / "index.html")
    for expected in (["76", "90", "96"], ["96", "90", "76"]):
        page.get_by_role("button", name="Mark").click()
        assert page.locator("td:nth-child(3)").all_inner_texts() == expected
    problems = page.locator("#problems").inner_text()
    assert MARKUP in problems and "ran unsandboxed" in problems
    assert page.locator("tbody tr").first.inner_text().count(MARKUP) == 2
    assert "90 with this change, 76 without" in page.locator("#mended").inner_text()
    targets = page.locator("a").evaluate_all("links => links.map(link => link.href)")
    files = [*folder.glob("feedback/*/feedback.txt"), *folder.glob("l[ie]*/*.html")]
    assert set(targets) == {path.as_uri() for path in files}
    assert visit(folder / "listings/id-3.html").locator("li").inner_text() == f"# </ol>{MARKUP}"


def test_a_long_name_leaves_every_column_on_the_page(folder, visit):
    page = visit(folder / "index.html")
    for width in (1280, 800):
        page.set_viewport_size({"width": width, "height": 700})
        assert (
            page.locator("td").last.evaluate("cell => cell.getBoundingClientRect().right") < width
        )


def test_it_is_accessible(folder, visit_in_both, accessible):
    visit = visit_in_both
    page = visit(folder / "index.html")
    page.click("#lecture summary")
    accessible(page)
    accessible(visit(folder / "listings/id-4711.html"))


def test_a_topic_is_a_kind_of_finding_and_leads_to_its_students(folder, visit):
    page = visit(folder / "index.html")
    assert page.locator("#lecture summary").inner_text().split("\n") == [GAVE_UP, "2 students"]
    page.locator("#lecture summary").click()
    assert page.locator("#lecture .names a").all_inner_texts() == ["W" * 300, "Zoë Quennell"]
    assert "An old guess" not in page.content()


def test_the_lectures_replay_shows_the_finding_and_names_nobody(folder, visit):
    (replay,) = folder.glob("lecture/*")
    text = replay.read_text("utf-8").casefold()
    secrets = ["quennell", "zoë", "zo\\u00eb", "zoe_", "4711", "20241234", "partnerson"]
    assert [word for word in [*secrets, "remarkable", "printedword"] if word in text] == []
    shown = visit(replay).locator("body").inner_text()
    assert GAVE_UP in shown and ">= size // 2" in shown


@pytest.mark.parametrize(
    ("student", "hidden", "kept"),
    [
        (
            Student("Li Müller", "7"),
            "li LI MullerSolver müller_2 check_li s1234567",
            "line 7 100000",
        ),
        (Student("doejane", "4711", site=CANVAS), "Jane DOE janeSolver 4711", "does 47110 lane"),
        (Student("Max Board", "mboard2"), "maxSolver mboard2_lab", "max Board board"),
        (Student("李 明", "1"), "李明 解_李", "解"),
    ],
)
def test_names_are_found_inside_words(student, hidden, kept):
    names = Names([student], ["from lab import Board; board"])
    assert [word for word in hidden.split() if names.hide(word) == word] == []
    assert names.hide(kept) == kept


def test_a_finding_without_a_replay_says_why(tmp_path):
    path = new_folder(tmp_path)
    hand_in(path, "1", result(LARGE, "Your search crashed."))
    hand_in(path, "2", result(LARGE, GAVE_UP, ["BWBW", "WBWB", "BWWB", "WB--"]))  # a right program
    write(path, {"lecture/finding-mine.html": "Mine"})
    report(path)
    page = (path / "index.html").read_text("utf-8")
    assert "does not show in the search of one puzzle" in page and "did not show it in time" in page
    assert [file.name for file in path.glob("lecture/*")] == ["finding-mine.html"]
