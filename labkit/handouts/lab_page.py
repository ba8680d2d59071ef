"""The lab text as the page that students read, with the table's figures in it."""

import base64
import html
import mimetypes
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from labkit.course.table import Table, all_checks
from labkit.errors import KitError, require
from labkit.lab import instructor
from labkit.paths import find_puzzle, kit_file
from labkit.text import decode

TEXT = "lab.md"  # its name in a course folder
_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?<!-- *(\w+) *-->")
_CHOICE = re.compile(r"<!-- *(if|unless) (\w+) *-->(.*?)<!-- *else ?(.*?)-->", re.DOTALL)
_RULES = ("slip", "edit", "steps", "pass_mark", "failing_cap", "total", "checks_total")


def text_file(lab: str, course: Path | None = None) -> Path:
    """Return a course's lab text, or else the kit's."""
    return course / TEXT if course and (course / TEXT).exists() else kit_file(f"docs/lab-{lab}.md")


def filled(text: str, table: Table, source: Path) -> str:
    """Return a lab text with the table's figures and rules. Raises KitError for an unknown one.

    `3<!--seconds-->` becomes the table's figure. `<!--if NAME-->A<!--else B-->` becomes A if
    that figure is not 0, or that rule is on, and otherwise B. `unless` is the other way around.
    """
    values = {name: getattr(table, name) for name in (*_RULES, "partial_credit")}
    values |= {"strict_containers": table.strict_containers, **table.limits, **table.points}

    def value(name: str) -> float:
        if name not in values:
            line = re.split(rf"<!--[\w ]*\b{name} *-->", text)[0].count("\n") + 1
            raise KitError(f"{source}, line {line}: the table has nothing named {name}")
        return float(values[name])

    chosen = _CHOICE.sub(lambda m: m[3] if bool(value(m[2])) == (m[1] == "if") else m[4], text)
    return _FIGURE.sub(lambda figure: f"{value(figure[1]):,.10g}", chosen)


def lab_page(lab: str, table: Table, beside: Collection[str]) -> str:
    """Return lab.html, with its pictures inside. `beside` names the handout's other files."""
    require("markdown2")
    require("jinja2")
    import markdown2  # here, so that the other commands run with nothing installed

    from labkit.templates import render

    source = text_file(lab, table.course)
    text = filled(decode(source.read_bytes()), table, source)
    body = markdown2.markdown(text, extras=["tables", "fenced-code-blocks", "code-friendly"])
    title = table.title or lab
    if heading := re.match(r"\s*<h1>(.*?)</h1>", body):
        title = table.title or html.unescape(re.sub("<.*?>", "", heading[1]))
        body = body[heading.end() :]
    body = re.sub(r'(<img[^<>]* src=)"([^":]+)"', lambda m: m[1] + _embedded(source, m[2]), body)
    body = _with_links(body, beside).replace("<pre", '<pre tabindex="0"')  # these may scroll
    # An author's other comments are notes to themselves.
    body = re.sub(r"<!--\s*(.*?)\s*-->", lambda m: _playable(lab, source, m[1]), body, flags=re.S)
    checks = all_checks(lab, table.course)
    titles = checks | {item: f"{item} (marked by hand)" for item in table.manual}
    points = table.points | table.manual
    rows = [(titles[name], most, name in table.extra) for name, most in points.items()]
    template = Path(__file__).with_name("templates") / "lab.html"
    return render(template, title=title, body=body, table=table, rows=rows)


def _embedded(source: Path, link: str) -> str:
    """Return a picture as the quoted address that holds it."""
    picture = source.parent / unquote(html.unescape(link)).replace("\\", "/")
    kind = mimetypes.guess_type(picture)[0] or ""
    if not (picture.is_file() and kind.startswith("image/")):
        raise KitError(f"{source} shows {link}, but there is no such picture beside it")
    return f'"data:{kind};base64,{base64.b64encode(picture.read_bytes()).decode()}"'


def _with_links(body: str, beside: Collection[str]) -> str:
    """Make a link of each page of the handout that the text names as code."""

    def linked(code: re.Match[str]) -> str:
        return f'<a href="{code[1]}">{code[0]}</a>' if code[1] in beside else code[0]

    return re.sub(r"(?s)<a .*?</a>|<code>([\w./-]+\.html)</code>", linked, body)


def _playable(lab: str, source: Path, comment: str) -> str:
    if not (board := re.fullmatch(r"play (\S+\.\w+)", comment)):
        return ""
    own = source.parent / board[1]
    return instructor(lab).playable(own if own.exists() else find_puzzle(Path(board[1])))
