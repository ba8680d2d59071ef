"""The server behind the review page.

It listens on the loopback address alone, and every address starts with a secret token. No other
site can learn that: there is no cookie, no referrer leaves, and the page cannot be framed. As a
second guard it answers only to its own host name, and takes changes only as JSON from its own page.
"""

import json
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
from labkit.gradebook.review.desk import Desk, key_of
from labkit.gradebook.review.views import Views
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


class Server(socketserver.ThreadingTCPServer):
    """Serves a desk at `address`."""

    daemon_threads = True

    def __init__(self, desk: Desk, port: int = 0) -> None:
        """Start listening. Raises KitError."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise KitError(f"port {port} cannot be used ({error}); leave out --port") from None
        self.desk, self.token = desk, secrets.token_urlsafe(24)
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
        views = Views(self.server.desk, hide_names=address.query == "hide")
        try:
            if self.command == "POST":
                self._post(views, path)
            else:
                self._get(views, unquote(path))
        except (LookupError, FileNotFoundError):
            self._send("There is no such student or page.", "text/plain", HTTPStatus.NOT_FOUND)
        except (ValueError, TypeError, AttributeError) as error:
            self._send(str(error), "text/plain", HTTPStatus.BAD_REQUEST)
        except (KitError, OSError) as error:
            self._send(str(error), "text/plain", HTTPStatus.SERVICE_UNAVAILABLE)

    def _get(self, views: Views, path: str) -> None:
        desk = self.server.desk
        match path.split("/"):
            case [""]:
                desk.look()
                self._send(views.frame())
            case ["queue"]:
                self._send(views.queue())
            case ["student", key]:
                self._send(views.student(key))
            case ["pair", first, second]:
                self._send(views.pair(first, second))
            case ["replay", key, number]:
                self._send(views.replay(key, number), policy=_OTHER_PAGE)
            case ["state"]:
                state = {
                    "readings": desk.readings,
                    "behind": desk.is_behind,
                    "trouble": desk.trouble,
                }
                self._send(json.dumps(state), "application/json")
            case [name] if name in _ASSETS:
                self._send_file(_ASSETS[name])
            case _ if _REPORTS.fullmatch(path):
                self._send_file(desk.path / path)
            case _:
                raise LookupError(path)

    def _post(self, views: Views, path: str) -> None:
        """Save a decision on one student, or one comment for all who share a finding of theirs."""
        size = int(self.headers["Content-Length"] or 0)
        if self.headers["Content-Type"] != "application/json" or not 0 < size <= LARGEST:
            raise ValueError("a decision is sent as JSON, of a megabyte at most")
        desk, sent = self.server.desk, json.loads(self.rfile.read(size))
        key = {"decide": sent["key"]}[path]
        before = desk.grade(key)
        answers = read_answers(sent["answers"], before)
        decision = desk.decide(key, answers, str(sent["submission"]), sent["seen"])
        for question in (question for question in answers if question.startswith("about ")):
            for other in views.alike(question.removeprefix("about ")):
                if other.student.id != decision.student:
                    shown = [d.answers[question] for d in before.decided.standing.get(question, ())]
                    standing = other.decided.standing.get(question, ())
                    seen = [d.id for d in standing if d.answers[question] in (None, *shown)]
                    answer = {question: answers[question]}
                    desk.decide(key_of(other.student.id), answer, other.submission, seen)
        views = Views(desk, views.hide_names)
        self._send(json.dumps({"id": decision.id, "html": views.student(key)}), "application/json")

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
