"""Replays of the commonest findings, with nothing in them that tells whose code it is."""

from contextlib import closing

from labkit.diagnosis.finding import Finding
from labkit.gradebook.book import Book
from labkit.gradebook.mark import Grade
from labkit.gradebook.names import Names
from labkit.lab import find_lab
from labkit.replay.page import Replay, page_html
from labkit.replay.record import record_run
from labkit.running.runs import Runner
from labkit.text import fingerprint, write_text

TOPICS = 12
TRIES = 3  # examples, to find one whose replay opens at the finding

Example = tuple[Grade, Finding]


def replays(book: Book) -> dict[str, str]:
    """Return the replays that are written, inside the grades folder, by the kind of finding."""
    files = {own[0][1].kind: file for file, own in _examples(book).items()}
    return {kind: file for kind, file in files.items() if (book.folder.path / file).exists()}


def write_replays(book: Book) -> None:
    """Write the replays that are missing, and delete those that are no longer wanted."""
    examples = _examples(book)
    for old in book.folder.path.glob("lecture/finding-*.html"):
        if f"lecture/{old.name}" not in examples:
            old.unlink()
    for file, own in examples.items():
        if not (book.folder.path / file).exists() and (replay := _best_replay(book, own)):
            write_text(book.folder.path / file, page_html(replay))


def _best_replay(book: Book, examples: list[Example]) -> Replay | None:
    """Return a replay that shows the finding or, if one run cannot, the puzzle that it is about."""
    first = None
    for grade, finding in examples:
        if submission := book.folder.code(grade.student.id):
            hidden = Names([grade.student], book.starter.values()).hide_in(submission)
            with closing(Runner(find_lab(book.folder.lab), hidden, book.limits)) as runner:
                replay = record_run(runner, finding.rows, "A finding in this class", anonymous=True)
            if replay.finding and replay.finding.kind == finding.kind:
                return replay
            first = first or replay
    return first


def _examples(book: Book) -> dict[str, list[Example]]:
    """Return a few examples of each common finding, by the file for its replay."""

    def clearest(example: Example) -> tuple[int, bool, str]:
        grade, finding = example
        return len(grade.result.findings), not finding.places, grade.submission

    examples = {}
    for kind, grades in list(book.findings().items())[:TOPICS]:
        shown = [(g, f) for g in grades for f in g.result.findings if f.kind == kind and f.rows]
        if own := sorted(shown, key=clearest)[:TRIES]:
            key = fingerprint(ascii([(kind, f.rows, g.submission) for g, f in own]).encode())
            examples[f"lecture/finding-{key[:8]}.html"] = own
    return examples
