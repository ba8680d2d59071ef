"""What goes into a handout and into an autograder. Only what is named here is ever shipped."""

import base64
import html
import json
import re
from pathlib import Path

from labkit.checks.cases import PRACTICE, make_case_set, ready_cases_file
from labkit.checks.table import checks_file, table_file, table_text
from labkit.errors import KitError, require
from labkit.lab import find_lab, instructor, lab_folder, sample_puzzles
from labkit.pages import build_page
from labkit.paths import PACKAGE, ROOT, kit_file
from labkit.running.files import Files
from labkit.text import decode

TEMPLATES = Path(__file__).with_name("templates")
FALLBACK = {
    "score": 0,
    "output": "The autograder stopped with no result. Submit again, or tell your instructor.",
    "output_format": "text",
}


def handout_files(lab: str, points: Path | None) -> Files:
    """Return what students get. Raises KitError if the root solver is not the skeleton."""
    files = instructor(lab).handout() | _checks(lab, PRACTICE, points)
    files["lab.html"] = _lab_page(kit_file(f"docs/lab-{lab}.md")).encode()
    return files | _kit_files("page.css", "replay/*.*")


def autograder_files(lab: str, seed: str, points: Path | None) -> Files:
    """Return the contents of a Gradescope autograder."""
    if seed == PRACTICE:
        raise KitError(f"the seed {PRACTICE} gives the handout's cases; choose another")
    scripts = {name: _template(name) for name in ("setup.sh", "run_autograder")}
    return _checks(lab, seed, points) | scripts | {"fallback.json": json.dumps(FALLBACK).encode()}


def _checks(lab: str, seed: str, points: Path | None) -> Files:
    """Return all that running a lab's checks needs."""
    own = f"labs/{lab_folder(lab).name}/*.*"
    shared = ("running/**/*.py", "checks/*.py", "search/*.py", "released/*.py")
    files = _kit_files("*.py", "labs/*.py", own, *shared)
    files["pytest.ini"] = _template("pytest.txt")
    for path, data in (
        (checks_file(lab), checks_file(lab).read_bytes()),
        (table_file(lab), table_text(lab, points).encode()),
        (ready_cases_file(lab), make_case_set(lab, seed).to_json().encode()),
    ):
        files[f"tests/labs/{path.name}"] = data
    for name, path in sample_puzzles(find_lab(lab)).items():
        if not path.name.startswith("slow-"):  # the lab's search would seem to hang on these
            files[name] = path.read_bytes()
    for name in set(find_lab(lab).given) & {f"{module}.py" for module in find_lab(lab).driver}:
        files[f"labkit/data/{name}"] = kit_file(name).read_bytes()
    return files


def _kit_files(*patterns: str) -> Files:
    paths = sorted(path for pattern in patterns for path in PACKAGE.glob(pattern))
    shipped = (path for path in paths if path.suffix in (".py", ".html", ".css", ".js"))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in shipped}


def _template(name: str) -> bytes:
    """Return a template with plain newlines, which a script needs even if built on Windows."""
    return decode((TEMPLATES / name).read_bytes()).encode()


def _lab_page(source: Path) -> str:
    """Return a lab text as a page with its pictures inside."""
    require("markdown2")
    import markdown2  # here, so that the other commands run with nothing installed

    def embedded(link: re.Match[str]) -> str:
        picture = source.parent / link[1]
        kind = "svg+xml" if picture.suffix == ".svg" else picture.suffix[1:]
        return f'src="data:image/{kind};base64,{base64.b64encode(picture.read_bytes()).decode()}"'

    text = decode(source.read_bytes())
    body = markdown2.markdown(text, extras=["tables", "fenced-code-blocks", "code-friendly"])
    title = html.escape(text.partition("\n")[0].lstrip("# "))
    body = re.sub(r'src="([^":]+)"', embedded, body)
    return build_page(TEMPLATES / "lab.html", title=title, body=body)
