"""The printed pages, and the key as a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from labkit.gradebook.reports.sheet import as_text
from labkit.lab import Lab
from labkit.quiz.listing import Listing
from labkit.quiz.puzzles import smallest_rules
from labkit.quiz.questions import Quiz, board_text
from labkit.quiz.worksheet import Version
from labkit.templates import render

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Paper:
    """What is printed for one student."""

    id: str
    name: str
    quiz: Quiz
    code: Listing


def quiz_page(lab: Lab, title: str, papers: Sequence[Paper], is_key: bool = False) -> bytes:
    """Return the students' pages, or the key to them."""
    return _page("quiz.html", lab, title=title, papers=papers, is_key=is_key)


def worksheet_page(lab: Lab, title: str, versions: Sequence[Version], seed: str = "") -> bytes:
    """Return the versions' pages or, given the seed that made them, their keys."""
    return _page("worksheet.html", lab, title=title, versions=versions, seed=seed, is_key=seed)


def key_sheet(lab: Lab, quizzes: Sequence[tuple[str, Quiz]]) -> bytes:
    """Return key.csv, with a row for each question. The quizzes come with their ids."""
    size, text = smallest_rules(lab.name).size, io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "board", "question", "answer", "note"])
    for key, quiz in quizzes:
        for question in quiz.questions:
            board = board_text(question.board or quiz.puzzle, size)
            row = [key, board, question.text, question.whole_answer(size), quiz.note]
            writer.writerow(map(as_text, row))
    return f"\ufeff{text.getvalue()}".encode("utf-8", "replace")


def _page(template: str, lab: Lab, **values: object) -> bytes:
    page = render(HERE / template, rules=smallest_rules(lab.name), **values)
    return page.encode("utf-8", "replace")
