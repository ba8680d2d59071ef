"""Replays of the commonest findings, with nothing in them that tells whose code it is."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from labkit.diagnosis.finding import Finding
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.reports.anonymize import names_of
from labkit.lab import find_lab
from labkit.replay.page import Replay, page_html
from labkit.replay.record import record_run
from labkit.running.launch import cores
from labkit.running.runs import Runner
from labkit.text import fingerprint, patiently, write_text

TOPICS = 12
TRIES = 3  # examples, to find one whose replay opens at the finding
_OWN_NAME = re.compile(r"finding-[0-9a-f]{8}\.html")

Example = tuple[Grade, Finding]


def replay_files(book: Book) -> dict[str, str]:
    """Return the replays that are written, inside the grades folder, by the finding's id."""
    files = {own[0][1].id: file for file, own in _examples(book).items()}
    return {finding: file for finding, file in files.items() if (book.folder.path / file).exists()}


def why_no_replay(book: Book, finding: str) -> str:
    """Return why a finding has none."""
    findings = book.by_finding()
    examples = _examples_of(finding, findings[finding])
    if not examples:
        return "No replay: this does not show in the search of one puzzle."
    if finding not in list(findings)[:TOPICS]:
        return f"No replay: only the {TOPICS} commonest get one. The review page replays any."
    if not any(book.folder.code(grade.student.id) for grade, _ in examples):
        return "No replay: the folder holds none of these programs. Grade the download again."
    return "No replay: a run on its puzzle alone did not show it in time. labkit grade tries again."


def write_replays(book: Book) -> None:
    """Write the replays that are missing, and delete those that are no longer wanted."""
    examples = _examples(book)
    for old in book.folder.path.glob("lecture/*"):
        if _OWN_NAME.fullmatch(old.name) and f"lecture/{old.name}" not in examples:
            patiently(old.unlink)
    missing = [file for file in examples if not (book.folder.path / file).exists()]
    with ThreadPoolExecutor(cores()) as pool:
        replays = pool.map(lambda file: _best_replay(book, examples[file]), missing)
        for file, replay in zip(missing, replays, strict=True):
            if replay:
                write_text(book.folder.path / file, page_html(replay))


def _best_replay(book: Book, examples: list[Example]) -> Replay | None:
    """Return a replay that shows the finding. One that the clock cut short of it is no use."""
    for grade, finding in examples:
        if submission := book.folder.code(grade.student.id):
            hidden = names_of([grade], book.starter.values()).hide_in(submission)
            with closing(Runner(find_lab(book.folder.lab), hidden, book.limits)) as runner:
                replay = record_run(runner, finding.rows, "A finding in this class", anonymous=True)
            if replay.finding and replay.finding.id == finding.id:
                return replay
    return None


def _examples(book: Book) -> dict[str, list[Example]]:
    """Return a few examples of each common finding, by the file for its replay."""
    examples = {}
    for finding, grades in list(book.by_finding().items())[:TOPICS]:
        if own := _examples_of(finding, grades):
            key = fingerprint(ascii([(finding, f.rows, g.submission) for g, f in own]).encode())
            examples[f"lecture/finding-{key[:8]}.html"] = own
    return examples


def _examples_of(finding: str, grades: list[Grade]) -> list[Example]:
    def clearest(example: Example) -> tuple[int, bool, int, str]:
        grade, own = example
        return len(grade.result.findings), not own.places, own.step, grade.submission

    shown = [(g, f) for g in grades for f in g.result.findings if f.id == finding and f.rows]
    return sorted(shown, key=clearest)[:TRIES]
