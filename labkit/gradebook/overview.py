"""The class overview, index.html. Every piece of text goes through `escape`."""

import statistics
from collections import Counter
from html import escape
from pathlib import Path
from urllib.parse import quote

from labkit.gradebook.records import Folder, feedback_folder
from labkit.gradebook.sheet import Grade
from labkit.pages import build_page
from labkit.text import counted, write_text


def write_overview(folder: Folder, grades: list[Grade], problems: list[str]) -> None:
    """Write the page. `problems` are the files and overrides that fit no student."""
    total = folder.table.total
    scores = [grade.score for grade in grades if grade.score is not None]
    summary = counted(len(grades), "student")
    if scores:
        summary += f" · median {statistics.median(scores):g} · mean {statistics.mean(scores):.1f}"
    failed: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    for grade in grades:
        failures = {o.title: o.failure for o in grade.result.outcomes if o.failure}
        failed.update(failures.keys())
        causes.update(
            sorted({f.cause[0].upper() + f.cause[1:] for f in failures.values() if f.cause})
        )
        if grade.result.status != "graded":
            causes[f"No check was run: {grade.result.status}."] += 1
    page = build_page(
        Path(__file__).with_name("overview.html"),
        title=escape(f"Grades: {folder.lab}"),
        summary=escape(f"{summary} · out of {total:g} · seed {folder.seed}"),
        spread=_spread(scores, total),
        failed=_bars(failed, len(grades)),
        causes=_bars(causes, len(grades)),
        problems="".join(f"<li>{escape(problem)}</li>" for problem in problems),
        rows="\n".join(map(_row, grades)),
    )
    write_text(folder.path / "index.html", page)


def _spread(scores: list[float], total: float) -> str:
    """Return a column for each tenth of the total, and one for full marks."""
    tenths = Counter(min(10, int(10 * score / (total or 1))) for score in scores)
    tallest = max(tenths.values(), default=1)
    return "".join(
        f'<div><b>{tenths[tenth] or ""}</b><i style="height:{8 * tenths[tenth] / tallest:.2f}rem">'
        f"</i><span>{tenth * total / 10:g}{'+' if tenth < 10 else ''}</span></div>"
        for tenth in range(11)
    )


def _bars(counts: Counter[str], students: int) -> str:
    bars = (
        f'<li style="--share:{count / students:.0%}"><span>{escape(text)}</span><b>{count}</b></li>'
        for text, count in counts.most_common(6)
    )
    return "".join(bars) or "<li>None.</li>"


def _row(grade: Grade) -> str:
    link = quote(f"{feedback_folder(grade.student)}/feedback.txt", errors="replace")
    cells = (
        f'<a href="{link}">{escape(grade.student.name or grade.student.id)}</a>',
        escape(grade.student.id),
        "" if grade.score is None else f"{grade.score:g}",
        escape(grade.student.late),
        escape(grade.status),
        escape(grade.override.comment),
    )
    look = "" if grade.status == "graded" else ' class="look"'
    return f"<tr{look}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
