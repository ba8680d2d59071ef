"""Writing a class's quiz, or a worksheet, into a folder."""

import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from labkit.chance import draw_seed
from labkit.checks.report import printable
from labkit.errors import KitError
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.own_files import OwnFiles
from labkit.gradebook.student import file_name
from labkit.lab import find_lab
from labkit.quiz import pages, saved
from labkit.quiz.listing import listing
from labkit.quiz.pages import Paper
from labkit.quiz.puzzles import smallest_rules
from labkit.quiz.student import CannotAsk, general_quiz, own_quiz
from labkit.quiz.worksheet import versions
from labkit.running import sandbox
from labkit.running.runs import Runner
from labkit.running.sources import imported_files
from labkit.running.trace import Place
from labkit.text import counted

MOST_AT_ONCE = 8


def write_quiz(path: Path, seed: str | None) -> None:
    """Write quiz/ in a grades folder. Raises KitError."""
    folder = Folder.open(path)
    with folder.lock():
        book = Book(folder)
    if not book.grades:
        raise KitError(f"{path} holds no graded student. Run labkit grade first.")
    if not sandbox.has_sandbox():
        print("A quiz runs the students' code, and there is no sandbox here.", file=sys.stderr)
    chosen = seed or folder.seed
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    papers = []
    try:
        for paper in pool.map(lambda grade: _paper(book, grade, chosen), book.grades.values()):
            papers.append(paper)
            if sys.stderr.isatty():
                print(f"{len(papers)}/{len(book.grades)}", end="\r", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)
    files = _quiz_files(book, papers)
    with folder.lock(), OwnFiles(folder.path) as own:
        own.remove([name for name in own.names(saved.FOLDER) if name not in files])
        for name, data in files.items():
            own.write(name, data)
    where = path / saved.FOLDER
    print(f"A quiz for {counted(len(papers), 'student')} is in {where}.")
    print("Print all.html on one side of the paper. key.html and key.csv have the answers.")
    for paper in papers:
        if paper.quiz.note:
            print(printable(f"{paper.name} ({paper.id}): {paper.quiz.note}"))


def _paper(book: Book, grade: Grade, seed: str) -> Paper:
    lab, key = find_lab(book.folder.lab), grade.student.id
    rng = random.Random(ascii(("quiz", seed, key)))
    code, sources = book.folder.code(key), book.sources(key)
    involved: set[Place] = set()
    if code is None:
        quiz = general_quiz(lab, rng, "the folder holds none")
    else:
        used = imported_files(code.entry, code.files.get)
        sources = {name: text for name, text in sources.items() if name in used}
        try:
            with closing(Runner(lab, code, book.limits)) as runner:
                quiz, involved = own_quiz(lab, runner, rng)
        except CannotAsk as reason:
            quiz = general_quiz(lab, rng, str(reason))
    return Paper(key, grade.name, quiz, listing(sources, involved))


def _quiz_files(book: Book, papers: list[Paper]) -> dict[str, bytes]:
    lab = find_lab(book.folder.lab)
    title, size = book.folder.table.title or _title(lab.name), smallest_rules(lab.name).size
    files = {
        f"students/id-{file_name(paper.id)}.html": pages.quiz_page(lab, title, [paper])
        for paper in papers
    }
    files["all.html"] = pages.quiz_page(lab, title, papers)
    files["key.html"] = pages.quiz_page(lab, title, papers, is_key=True)
    files["key.csv"] = pages.key_sheet(lab, [(paper.id, paper.quiz) for paper in papers])
    kept = {
        paper.id: saved.SavedQuiz(book.grades[paper.id].submission, size, paper.quiz)
        for paper in papers
    }
    files = {f"{saved.FOLDER}/{name}": data for name, data in files.items()}
    return files | {saved.FILE: saved.saved_bytes(kept)}


def write_worksheet(lab_name: str, path: Path, count: int, seed: str | None) -> None:
    """Write the versions of a worksheet, and their keys. Raises KitError."""
    lab, seed = find_lab(lab_name), seed or draw_seed()
    made, title = versions(lab, count, seed), _title(lab.name)
    if path.is_file():
        raise KitError(f"{path} is a file, but -o must name a folder")
    if (path / "run.json").exists():
        raise KitError(f"{path} is a grades folder; name a folder for the worksheet")
    with OwnFiles(path) as own:
        own.write("worksheet.html", pages.worksheet_page(lab, title, made))
        own.write("key.html", pages.worksheet_page(lab, title, made, seed))
        own.write("key.csv", pages.key_sheet(lab, [(one.letter, one.quiz) for one in made]))
    print(f"Wrote {counted(len(made), 'version')} to {path / 'worksheet.html'}.")
    print(f"key.html and key.csv have the answers. --seed {seed} makes the same ones again.")


def _title(lab: str) -> str:
    return lab.replace("-", " ").capitalize()
