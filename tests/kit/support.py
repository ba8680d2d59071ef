"""What several test files, and the benchmarks, share."""

import csv
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from functools import cache
from io import StringIO
from itertools import product
from pathlib import Path
from unittest.mock import patch

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every child would compile the kit anew

ROOT = Path(__file__).resolve().parents[2]
BOARDS = ROOT / "boards"
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
EXAMPLE = ["B---B-", "W--B-W", "------", "WW--B-", "------", "--W---"]
ANSWER = ["BWBWBW", "WBWBBW", "BWBWWB", "WWBWBB", "BBWBWW", "WBWBWB"]


def run(*arguments, typed="", cwd=ROOT, program=sys.executable, **environment):
    """Run Python, or another program, to its end. A traceback fails the test."""
    done = subprocess.run(
        [program, *map(str, arguments)],
        input=typed,
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=400,
    )
    assert "Traceback (most recent" not in done.stderr, done.stderr
    assert "INTERNALERROR" not in done.stdout, done.stdout
    return done


def labkit(*arguments, **options):
    """Run a command. It gets a Python of its own only if `options` ask for other surroundings."""
    if options:
        return run("-m", "labkit", *arguments, **options)
    from labkit.__main__ import main
    from labkit.course.in_use import using

    words, out, errors, here = ["labkit", *map(str, arguments)], StringIO(), StringIO(), Path.cwd()
    with patch.multiple(sys, argv=words, stdin=StringIO(), stdout=out, stderr=errors), using(None):
        try:
            os.chdir(ROOT)
            code = main()
        except SystemExit as ending:  # as argparse ends
            code = ending.code
        finally:
            os.chdir(here)
    return subprocess.CompletedProcess(words, code, out.getvalue(), errors.getvalue())


def write(folder, files):
    """Write text or bytes under a folder, and return the folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(target, files):
    """Write a zip to a path or a stream, and return that."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return target


def edited(source, *edits):
    """Return the source with each (old, new) applied. An old text of "" appends."""
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new) if old else source + new
    return source


def sheet(folder):
    """Return the rows of grades.csv by id."""
    with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def is_legal(line):
    return line.count("B") == line.count("W") and "BBB" not in line and "WWW" not in line


@cache
def every_solution(size):
    """Return all solutions of a size, by enumeration that shares nothing with the kit."""
    lines = [line for line in map("".join, product("BW", repeat=size)) if is_legal(line)]
    starts = {line[:length] for line in lines for length in range(size + 1)}
    boards = [[]]
    for _ in range(size):
        longer = ([*rows, line] for rows in boards for line in lines)
        boards = [r for r in longer if all("".join(c) in starts for c in zip(*r, strict=True))]
    return boards


def enumerated(rows):
    """Return every solution of a 4x4 or 6x6 board."""
    givens = [(r, c, x) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "-"]
    return [
        full for full in every_solution(len(rows)) if all(full[r][c] == x for r, c, x in givens)
    ]


def random_board(rng):
    """Return a 4x4 or 6x6 board: part of a solution, sometimes with cells of the wrong color."""
    answer = rng.choice(every_solution(rng.choice((4, 6))))
    kept, wrong = rng.random(), rng.choice((0, 0, 0.1))
    return [
        "".join(
            "-" if rng.random() > kept else "BW"[(x == "W") != (rng.random() < wrong)] for x in row
        )
        for row in answer
    ]


@contextmanager
def open_browser():
    """Yield the system's Chromium, or None if there is none."""
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        yield None
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-quic", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


def copy_of_kit(folder):
    """Copy the project's files into a folder, less the tests of the kit, and return the folder."""
    ignored = shutil.ignore_patterns(".*", "api", "kit", "benchmarks", "feedback", "node_modules")
    return shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)


AUDIT = """async () => {
  await new Promise((laidOut) => requestAnimationFrame(() => setTimeout(laidOut)));
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} px wide`);
  return faults.map((fault) => `${innerWidth} px: ${fault}`);
}"""


def wcag_faults(page):
    """Return what axe-core finds, and any sideways scrolling, as the page is and on a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";0")
    size = page.evaluate("({ width: innerWidth, height: innerHeight })")
    emulate = getattr(page, "emulate_media", lambda color_scheme: None)  # Firefox's tab cannot
    faults = page.evaluate(AUDIT)
    page.set_viewport_size({"width": 320, "height": 640})
    emulate(color_scheme="dark")
    faults += page.evaluate(AUDIT)
    page.set_viewport_size(size)
    emulate(color_scheme="light")
    return faults


def sampled(cases, every=7):
    """Return cases for `parametrize`, of which only every so many run without --slow."""
    import pytest  # here, so that the benchmarks need none

    return [
        pytest.param(
            *case if type(case) is tuple else [case], marks=[pytest.mark.slow] * bool(n % every)
        )
        for n, case in enumerate(cases)
    ]
