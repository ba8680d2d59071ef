"""The class overview, index.html, and the listings of code that it links to."""

import statistics
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from labkit.gradebook.marks.book import Book, headline
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.similarity import HOW_TO_GET
from labkit.gradebook.reports.lecture import replay_files, why_no_replay
from labkit.gradebook.student import Student, feedback_folder, file_name
from labkit.running.sandbox import NO_SANDBOX
from labkit.templates import render
from labkit.text import write_text

HERE = Path(__file__).parent


def write_index(book: Book, warnings: list[str], statement: Sequence[str] = ()) -> None:
    """Write the overview."""
    grades, table = list(book.grades.values()), book.folder.table
    scores = [grade.score for grade in grades if grade.score is not None]
    failed = Counter(
        o.title for g in grades for o in g.result.outcomes if o.failure and o.failure.reached
    )
    page = render(
        HERE / "overview.html",
        book=book,
        title=table.title or book.folder.lab,
        grades=grades,
        median=statistics.median(scores) if scores else None,
        mean=statistics.mean(scores) if scores else None,
        spread=Counter(min(10, int(10 * score / (table.total or 1))) for score in scores),
        failed=failed.most_common(6),
        problems=[*book.folder.problems, *warnings],
        statement=statement,
        headline=headline,
        replays=replay_files(book),
        why_no_replay=partial(why_no_replay, book),
        no_sandbox=NO_SANDBOX,
        how_to_get=HOW_TO_GET,
        feedback=lambda one: quote(f"{feedback_folder(one)}/feedback.txt", errors="replace"),
        listing=listing_file,
    )
    write_text(book.folder.path / "index.html", page)


def listing_file(student: Student) -> str:
    """Return the page of a student's code, inside the grades folder."""
    return f"listings/id-{file_name(student.id)}.html"


def write_listing(book: Book, grade: Grade) -> None:
    """Write a student's code as a page. A browser would download a link to the file itself."""
    page = render(HERE / "listing.html", grade=grade, sources=book.sources(grade.student.id))
    write_text(book.folder.path / listing_file(grade.student), page)
