"""The server behind the review page.

It listens on the loopback address alone, and every address starts with a secret token. No other
site can learn that: there is no cookie, no referrer leaves, and the page cannot be framed. As a
second guard it answers only to its own host name, and takes changes only as JSON from its own page.
"""

import json
import logging
import re
import secrets
import socketserver
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from labkit.errors import KitError
from labkit.gradebook.review.answers import read_answers
from labkit.gradebook.review.session import NotFound, Save, Session, key_of
from labkit.gradebook.review.views import Views
from labkit.gradebook.store.decisions import CLASS, Value, kind_of
from labkit.paths import PACKAGE

HERE = Path(__file__).parent
LARGEST = 1 << 20  # bytes of a request
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".txt": "text/plain"}
_ASSETS = {
    path.name: path for path in (PACKAGE / "page.css", *HERE.glob("*.css"), *HERE.glob("*.js"))
}
_REPORTS = re.compile(
    r"index\.html|(listings|lecture)/[\w.-]+\.html|feedback/\w?[\w.-]*\w/feedback\.txt"
)
_OWN_PAGE = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:"
)
# A replay or a report runs as if from another site, so that it cannot reach the marks.
_OTHER_PAGE = (
    "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; img-src data:"
)

log = logging.getLogger(__name__)


class _Refusal(Exception):
    """What is wrong with a request, in words for the page."""


class Server(socketserver.ThreadingTCPServer):
    """Serves a session at `address`."""

    daemon_threads = True

    def __init__(self, desk: Session, port: int = 0) -> None:
        """Start listening, for the session `desk`. Raises KitError."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise KitError(f"port {port} cannot be used ({error}); leave out --port") from None
        self.session = self.desk = desk
        self.token = secrets.token_urlsafe(24)
        port = self.server_address[1]
        self.hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self.address = f"http://{self.hosts[0]}/{self.token}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True
    timeout = 60

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed, or has moved on
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Print nothing."""

    def do_GET(self) -> None:
        self._answer()

    def do_POST(self) -> None:
        self._answer()

    def _answer(self) -> None:
        address = urlsplit(self.path)
        token, slash, path = address.path.removeprefix("/").partition("/")
        host = self.headers["Host"]
        if not (
            secrets.compare_digest(token.encode(), self.server.token.encode())
            and slash
            and host in self.server.hosts
            and self.headers["Origin"] in (None, f"http://{host}")
        ):
            refusal = "Open the whole address that labkit review printed. It is new at each start."
            return self._send(refusal, "text/plain", HTTPStatus.FORBIDDEN)
        views = Views(self.server.session, hide_names=address.query == "hide")
        try:
            if self.command == "POST":
                self._post(views, path)
            else:
                self._get(views, unquote(path))
        except NotFound:
            self._send("There is no such student or page.", "text/plain", HTTPStatus.NOT_FOUND)
        except _Refusal as error:
            self._send(str(error), "text/plain", HTTPStatus.BAD_REQUEST)
        except KitError as error:
            self._send(str(error), "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)
        except (ConnectionError, TimeoutError):
            return
        except Exception as error:
            log.exception("labkit review failed on %s %r.", self.command, path)
            failure = f"The kit failed ({error!r}). Its terminal has the details"
            self._send(failure, "text/plain", HTTPStatus.INTERNAL_SERVER_ERROR)

    def _get(self, views: Views, path: str) -> None:
        session = self.server.session
        match path.split("/"):
            case [""]:
                session.look()
                self._send(views.frame())
            case ["queue"]:
                self._send(views.queue())
            case ["upload"]:
                session.catch_up()  # so that the files are what the view says
                self._send(Views(session, views.hide_names).upload())
            case ["student", key]:
                self._send(views.student(key))
            case ["pair", first, second]:
                self._send(views.pair(first, second))
            case ["replay", key, number]:
                self._send(views.replay(key, number), policy=_OTHER_PAGE)
            case ["state"]:
                self._send(json.dumps(_state(session)), "application/json")
            case [name] if name in _ASSETS:
                self._send_file(_ASSETS[name])
            case _ if _REPORTS.fullmatch(path) and (session.path / path).is_file():
                self._send_file(session.path / path)
            case _:
                raise NotFound(path)

    def _post(self, views: Views, path: str) -> None:
        """Save a decision on one student, or a list of answers to questions."""
        if path not in ("decide", "answer"):
            raise NotFound(path)
        session, sent = self.server.session, self._json()
        listed = sent if path == "answer" and isinstance(sent, list) else [sent]
        saves = [_read_save(session, one) for one in listed]
        if path == "decide":
            saves += _for_the_group(session, saves[0], bool(sent.get("everyone")))
        before = session.version
        saved = session.save(saves)
        reply: dict[str, object] = {"before": before, "version": before + 1}
        if path == "decide":
            reply["id"] = saved[0].id
            reply["html"] = Views(session, views.hide_names).student(saves[0].key)
        self._send(json.dumps(reply), "application/json")

    def _json(self) -> Any:
        size = self.headers["Content-Length"] or ""
        is_json = self.headers["Content-Type"] == "application/json"
        if is_json and size.isdecimal() and 0 < int(size) <= LARGEST:
            with suppress(ValueError):
                return json.loads(self.rfile.read(int(size)))
        raise _Refusal("a decision is sent as JSON, of a megabyte at most")

    def _send_file(self, path: Path) -> None:
        self._send(path.read_text(encoding="utf-8"), _TYPES[path.suffix], policy=_OTHER_PAGE)

    def _send(
        self,
        text: str,
        kind: str = "text/html",
        status: HTTPStatus = HTTPStatus.OK,
        policy: str = _OWN_PAGE,
    ) -> None:
        body = text.encode("utf-8", "replace")
        self.send_response(status)
        for name, value in {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": f"{policy}; frame-ancestors 'none'; base-uri 'none'",
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _state(session: Session) -> dict[str, object]:
    plan = session.reports.plan
    return {
        "readings": session.readings,
        "version": session.version,
        "behind": session.is_behind,
        "trouble": session.trouble,
        "held": sum(map(len, plan.held.values())) if plan else 0,
        "questions": len(plan.questions) if plan else 0,
    }


def _read_save(session: Session, sent: Any) -> Save:
    """Return what the page asks to save. Raises _Refusal or NotFound."""
    shape = {"key": str, "submission": str, "answers": dict, "seen": list}
    is_whole = isinstance(sent, dict) and all(isinstance(sent.get(n), t) for n, t in shape.items())
    if not is_whole:
        raise _Refusal(f"a decision has {', '.join(shape)}")
    grade = None if sent["key"] == key_of(CLASS) else session.grade(sent["key"])
    rows = set(map(str, session.book.join.roster_of)) if "rows" in sent["answers"] else ()
    try:
        answers = read_answers(sent["answers"], grade, rows)
    except ValueError as error:
        raise _Refusal(error) from None
    return Save(sent["key"], answers, sent["submission"], sent["seen"])


def _for_the_group(session: Session, save: Save, everyone: bool) -> list[Save]:
    """Return the saves that take a comment on a finding to the others who have it.

    One who has another comment keeps that, unless it is for `everyone`.
    """
    saves = []
    for question in (question for question in save.answers if kind_of(question) == "about"):
        grade = session.grade(save.key)
        standing = grade.decided.standing.get(question, [])
        if any(one.id not in save.seen and one.answers[question] for one in standing):
            continue  # it is in conflict with a comment that its author has not seen
        reached, others = session.group(grade, question.removeprefix("about "))
        answer: dict[str, Value] = {question: save.answers[question]}
        for other in reached[1:] + (others if everyone else []):
            seen = [decision.id for decision in other.decided.standing.get(question, ())]
            saves.append(Save(key_of(other.student.id), answer, other.submission, seen))
    return saves
