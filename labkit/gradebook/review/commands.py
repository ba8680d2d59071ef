"""The command `review`."""

import argparse
import re
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from labkit.checks.report import printable
from labkit.errors import KitError
from labkit.gradebook.store.decisions import login
from labkit.lab import Commands
from labkit.running import sandbox


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("review", help="mark a graded class in a web page")
    parser.add_argument("folder", type=Path, metavar="DIR", help="made by labkit grade")
    parser.add_argument("--by", metavar="NAME", help="sign decisions so (default: your login)")
    parser.add_argument("--share", metavar="N/M", default="1/1", help="mark the Nth of M shares")
    parser.add_argument("--port", type=int, default=0, help="default: any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=review)


def review(arguments: argparse.Namespace) -> int:
    """Serve the page until Ctrl-C. Returns 1 if the reports could not be brought up to date."""
    # Here, so that other commands start without the server and Pygments.
    from labkit.gradebook.review.server import Server
    from labkit.gradebook.review.session import Session
    from labkit.gradebook.upload.statement import statement

    share = re.fullmatch(r"(\d+)/(\d+)", arguments.share)
    if not share or not 1 <= int(share[1]) <= int(share[2]):
        raise KitError(f"--share is {arguments.share!r}, but must be like 2/3, the second of three")
    session = Session(arguments.folder, arguments.by or login(), (int(share[1]), int(share[2])))
    with Server(session, arguments.port) as server, session:
        if not sandbox.has_sandbox():
            print("A replay runs a student's code, and there is no sandbox here.", file=sys.stderr)
        for line in session.changed_scores:
            print(printable(line), file=sys.stderr)
        print(f"The review page is at {server.address}", flush=True)
        print("Every change is saved at once. Press Ctrl-C here to end.", flush=True)
        sys.setswitchinterval(0.0005)  # a request should not wait while the reports are written
        with suppress(KeyboardInterrupt):
            if not arguments.no_browser:
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.serve_forever()
    for sentence in filter(None, (*session.warnings, session.trouble)):
        print(printable(sentence), file=sys.stderr)
    if session.trouble or not session.reports.plan:
        print("Your decisions are saved. Run labkit review again to report them.", file=sys.stderr)
        return 1
    print(f"\nThe marks and feedback in {arguments.folder} are up to date.")
    print(printable("\n".join(statement(session.reports.plan))))
    return 0
