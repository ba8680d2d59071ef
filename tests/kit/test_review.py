"""The review command and its server."""

import json
import re
import signal
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from labkit.errors import KitError
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.store.folder import Folder
from samples_class import LARGE, RIGHT, SOLVER, hand_in, new_folder, report, result, serving
from support import ROOT, labkit, sheet, write, zipped


def ask(address, path, answers=None, student="1", **headers):
    """Return the status, text and headers of a request, which is a decision if it has answers."""
    parts = urlsplit(address)
    body = answers and json.dumps(
        {"key": key_of(student), "submission": "", "seen": [], "answers": answers}
    )
    headers = {"Content-Type": "application/json"} | {
        k.replace("_", "-"): v for k, v in headers.items()
    }
    connection = HTTPConnection(parts.netloc, timeout=30)
    path = path if path.startswith("/") else parts.path + path
    connection.request("POST" if answers else "GET", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode(), response.headers


@pytest.fixture
def folder(tmp_path):
    path = new_folder(tmp_path / "grades", "[manual]\nStyle = 5")
    hand_in(path, "1", result(LARGE))
    report(path)
    return path


def test_only_its_own_page_can_read_or_change_marks(folder):
    with serving(folder) as server:
        assert server.server_address[0] == "127.0.0.1"
        address, change = server.address, {"points": "1"}
        refused = [
            ask(address, "/"),
            ask(address, "/guess/queue"),
            ask(address, "/guess/decide", change),
            ask(address, "queue", Host="other.test"),
            ask(address, "decide", change, Origin="http://other.test"),
            ask(address, "decide", change, Origin="null"),
            ask(address, "decide", change, Content_Type="text/plain"),
        ]
        assert [status for status, _, _ in refused] == [403] * 6 + [400]
        assert not any(server.token in text or "Student" in text for _, text, _ in refused)
        for path in (
            "overrides.csv",
            "listings/../run.json",
            "feedback/../feedback.txt",
            "student/x",
        ):
            assert ask(address, path)[0] == 404
        headers = ask(address, "")[2]
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert not {"Set-Cookie", "Access-Control-Allow-Origin"} & set(headers)
        assert "sandbox" in ask(address, "index.html")[2]["Content-Security-Policy"]
    assert not (folder / "decisions").exists()


def test_a_bad_answer_is_refused_in_words(folder):
    with serving(folder) as server:
        for answers, words in (
            ({"points": "ten"}, "must be the new mark"),
            ({"points": "1.000"}, "ambiguous"),
            ({"manual Style": "6"}, "Style is 6, but is out of 5"),
            ({"check booleans": "5"}, "booleans is 5, but is out of 4"),
            ({"due": "tomorrow"}, "year first"),
            ({"rows": "Anyone (7)"}, "not on the roster"),
            ({"comment": 5}, "no answer to 'comment'"),
            ({"grade": "A"}, "no answer to 'grade'"),
        ):
            status, text, _ = ask(server.address, "decide", answers)
            assert (status, words in text) == (400, True), text
    assert not (folder / "decisions").exists()


def test_decisions_are_kept_while_the_reports_cannot_be_written(folder):
    session, key = Session(folder, "ta1"), key_of("1")
    (folder / "grades.csv").unlink()
    (folder / "grades.csv").mkdir()  # as good as open in Excel
    session.decide(key, {"points": 50}, session.grade(key).submission, [])
    session.catch_up()
    assert "grades.csv cannot be written" in session.trouble
    (folder / "grades.csv").rmdir()
    session.catch_up()
    assert (session.trouble, sheet(folder)["1"]["score"]) == ("", "50")


def test_it_notices_a_new_run_and_an_edited_override(folder):
    session = Session(folder, "ta1")
    hand_in(folder, "2")
    write(folder, {"overrides.csv": "id,points\n1,87,5"})
    session.catch_up()
    assert "line 2: 87,5 is ambiguous" in session.trouble
    write(folder, {"overrides.csv": "id,points\n1,87.5"})
    session.catch_up()
    assert [row["score"] for row in sheet(folder).values()] == ["87.5", "100"]


def test_shares_cover_the_class_once(folder):
    for number in range(2, 20):
        hand_in(folder, str(number))
    sessions = [Session(folder, "ta", (number, 3)) for number in (1, 2, 3)]
    shares = [
        [key for key, one in session.book.grades.items() if session.is_mine(one)]
        for session in sessions
    ]
    assert all(shares) and sorted(sum(shares, [])) == sorted(Folder.open(folder).records())


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(KitError, match="not a grades folder"):
        Session(tmp_path / "none", "ta1")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C")
def test_from_download_to_upload(tmp_path):
    roster = 'Student,ID,Section,Lab 3 (55)\n    Points Possible,,,10.00\n"One, Student",1,A,\n'
    write(tmp_path, {"export.csv": roster})
    download, out = (
        zipped(tmp_path / "all.zip", {f"onestudent_1_90_{SOLVER}": RIGHT}),
        tmp_path / "out",
    )
    labkit(
        "grade",
        "three-in-a-row",
        download,
        "-o",
        out,
        "--seed=1",
        "--roster",
        tmp_path / "export.csv",
    )
    with subprocess.Popen(
        [sys.executable, "-m", "labkit", "review", out, "--no-browser"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address = re.search(r"http\S+", process.stdout.readline())[0]
            assert ask(address, "decide", {"adjust": "-15", "comment": "Tidy."})[0] == 200
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert sheet(out)["1"]["score"] == "85"
    assert ",8.5" in (out / "upload/marks.csv").read_text("utf-8")
    with zipfile.ZipFile(out / "upload/feedback.zip") as archive:
        assert b"Tidy." in archive.read(archive.namelist()[0])


def test_the_servers_own_error_is_logged_and_not_taken_for_a_wrong_address(
    folder, monkeypatch, caplog
):
    monkeypatch.setattr("labkit.gradebook.review.views.feedback_text", lambda grade: {}["oops"])
    with serving(folder) as server:
        status, text, _ = ask(server.address, f"student/{key_of('1')}")
    assert (status, "no such student" in text, "KeyError: 'oops'" in caplog.text) == (
        500,
        False,
        True,
    )
