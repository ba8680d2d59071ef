"""The lab text as the page that students read, with the table's figures in it."""

import base64
import html
import mimetypes
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from labkit.course.ini import key_of
from labkit.course.table import Table, all_checks
from labkit.errors import KitError, require
from labkit.lab import instructor, is_own
from labkit.paths import find_puzzle, kit_file
from labkit.text import decode

TEXT = "lab.md"  # its name in a course folder
_FIGURE = re.compile(r"\d(?:[\d.,]*\d)?<!-- *(\w+) *-->")
_WORDS = re.compile(r"\*\*[^*\n]+\*\*<!-- *(\w+) *-->")
# A choice with no other inside it.
_CHOICE = re.compile(
    r"<!-- *(if|unless) (\w+) *-->((?:(?!<!-- *(?:if|unless) ).)*?)<!-- *else ?(.*?)-->", re.DOTALL
)
_OFF = ("containers",)  # checks that a rule can take out of the table
_RULES = (
    *("slip", "edit", "steps", "no_search", "unproved_search", "pass_mark", "failing_cap"),
    *("total", "checks_total"),
)


def text_file(lab: str, course: Path | None = None) -> Path:
    """Return a course's lab text, or else the kit's."""
    if course and ((course / TEXT).exists() or is_own(lab)):
        return course / TEXT
    return kit_file(f"docs/lab-{lab}.md")


def pictures_in(text: Path) -> list[str]:
    """Return the paths of the pictures that a lab text shows."""
    found = decode(text.read_bytes()) if text.exists() else ""
    return re.findall(r'(?:!\[.*?\]\(|<img[^<>]* src=")([^):"]+)[)"]', found)


def filled(text: str, table: Table, source: Path) -> str:
    """Return a lab text with the table's figures and rules. Raises KitError for an unknown one.

    `3<!--seconds-->` becomes the table's figure. `<!--if NAME-->A<!--else B-->` becomes A if
    that figure is not 0, or that rule is on, and otherwise B. `unless` is the other way around.
    `**invalid**<!--invalid-->` becomes the course's words.
    """
    values: dict[str, float] = dict.fromkeys(_OFF, 0)
    values |= {name: getattr(table, name) for name in (*_RULES, "partial_credit")}
    values |= {"strict_containers": table.strict_containers, **table.limits, **table.points}

    def value(name: str) -> float:
        if name not in values:
            line = re.split(rf"<!--[\w ]*\b{name} *-->", text)[0].count("\n") + 1
            raise KitError(f"{source}, line {line}: the point table has nothing named {name}")
        return float(values[name])

    def chosen(choice: re.Match[str]) -> str:
        keyword, name, first, second = choice.groups()
        return first if bool(value(name)) == (keyword == "if") else second

    def worded(words: re.Match[str]) -> str:
        own = table.words.get(words[1])
        return f"**{html.escape(own).replace('*', '&ast;')}**" if own else words[0]

    result = text
    while _CHOICE.search(result):
        result = _CHOICE.sub(chosen, result)
    result = _FIGURE.sub(lambda figure: f"{value(figure[1]):,.10g}", result)
    return _WORDS.sub(worded, result)


def lab_page(lab: str, table: Table, beside: Collection[str]) -> str:
    """Return lab.html, with its pictures inside. `beside` names the handout's other files."""
    require("markdown2")
    require("jinja2")
    import markdown2  # here, so that the other commands run with nothing installed

    from labkit.templates import render

    source = text_file(lab, table.course)
    text = filled(decode(source.read_bytes()), table, source)
    _require_the_words(text, table, source)
    body = markdown2.markdown(text, extras=["tables", "fenced-code-blocks", "code-friendly"])
    title = table.title or lab
    if heading := re.match(r"\s*<h1>(.*?)</h1>", body):
        title = table.title or html.unescape(re.sub("<.*?>", "", heading[1]))
        body = body[heading.end() :]
    body = re.sub(r'(<img[^<>]* src=)"([^":]+)"', lambda m: m[1] + _embedded(source, m[2]), body)
    body = re.sub(
        r'(<a [^<>]*href=)"([^"]*)"', lambda m: m[1] + _linked(source, m[2], beside), body
    )
    body = _with_links(body, beside).replace("<pre", '<pre tabindex="0"')  # these may scroll
    # An author's other comments are notes to themselves.
    body = re.sub(r"<!--\s*(.*?)\s*-->", lambda m: _playable(lab, source, m[1]), body, flags=re.S)
    checks = all_checks(lab, table.course)
    titles = checks | {item: f"{item} (marked by hand)" for item in table.manual}
    points = table.points | table.manual
    rows = [(titles[name], most, name in table.extra) for name, most in points.items()]
    template = Path(__file__).with_name("templates") / "lab.html"
    return render(template, title=title, body=body, table=table, rows=rows)


def _require_the_words(text: str, table: Table, source: Path) -> None:
    """Raise KitError if students would lose points for words that the text never gives them."""
    said = " ".join(html.unescape(text).casefold().split())
    for key, words in table.words.items():
        if key_of(words) != key and words.casefold() not in said:
            raise KitError(f'{source} never tells students to print "{words}"')


def _linked(source: Path, link: str, beside: Collection[str]) -> str:
    """Return a link's quoted address in a handout. Raises KitError if it would lead nowhere."""
    address = urlsplit(html.unescape(link))
    is_outside = address.netloc or (len(address.scheme) > 1 and address.scheme != "file")
    if is_outside or not address.path or not beside:
        return f'"{link}"'
    path = posixpath.normpath(unquote(address.path).replace("\\", "/")).removeprefix("handout/")
    if not any(f"{name}/".startswith(f"{path}/") for name in (*beside, "lab.html")):
        raise KitError(
            f"{source} links to {link}, which students will not have. Put it in handout/"
        )
    fragment = f"#{address.fragment}" if address.fragment else ""
    return f'"{html.escape(quote(path) + fragment)}"'


def _embedded(source: Path, link: str) -> str:
    """Return a picture as the quoted address that holds it."""
    name = unquote(html.unescape(link)).replace("\\", "/")
    picture = source.parent / name
    if not picture.exists():
        picture = source.parent / "handout" / name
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
    game = instructor(lab).playable(own if own.exists() else find_puzzle(Path(board[1])))
    if not game:
        raise KitError(f"{source} asks to play {board[1]}, but {lab} has no game")
    return game
