"""Replays of the commonest findings, with nothing in them that tells whose code it is."""

from contextlib import suppress

from labkit.errors import KitError
from labkit.gradebook.book import Book
from labkit.gradebook.mark import Grade
from labkit.gradebook.names import Names
from labkit.replay.record import replay_page
from labkit.search.finding import Finding
from labkit.text import fingerprint, write_text

TOPICS = 8


def replays(book: Book) -> dict[str, str]:
    """Return the replays that are written, inside the grades folder, by the kind of finding."""
    files = {finding.kind: file for file, (_, finding) in _examples(book).items()}
    return {kind: file for kind, file in files.items() if (book.folder.path / file).exists()}


def write_replays(book: Book) -> None:
    """Write the replays that are missing, and delete those that are no longer wanted."""
    examples = _examples(book)
    for old in book.folder.path.glob("lecture/finding-*.html"):
        if f"lecture/{old.name}" not in examples:
            old.unlink()
    for file, (grade, finding) in examples.items():
        path = book.folder.path / file
        submission = None if path.exists() else book.folder.code(grade.student.id)
        if submission is None:
            continue
        hidden = Names([grade.student], book.starter.values()).hide_in(submission)
        with suppress(KitError):  # the overview then offers no replay of this finding
            page = replay_page(
                book.folder.lab,
                hidden,
                finding.rows,
                title=finding.kind,
                limits=book.limits,
                anonymous=True,
            )
            write_text(path, page)


def _examples(book: Book) -> dict[str, tuple[Grade, Finding]]:
    """Return an example of each common finding, by its file: one with no other fault, if any."""
    examples = {}
    for kind, grades in list(book.findings().items())[:TOPICS]:
        shown = [(g, f) for g in grades for f in g.result.findings if f.kind == kind and f.rows]
        if shown:
            grade, finding = min(
                shown,
                key=lambda one: (len(one[0].result.findings), not one[1].places, one[0].submission),
            )
            key = fingerprint(ascii((kind, finding.rows, grade.submission)).encode())
            examples[f"lecture/finding-{key[:8]}.html"] = grade, finding
    return examples
