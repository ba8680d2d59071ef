"""What a grading folder keeps between runs: settings, cases and each student's result."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from labkit.chance import draw_seed
from labkit.checks.cases import make_case_set, read_cases
from labkit.checks.results import Result
from labkit.checks.table import Table, read_table, table_file
from labkit.errors import KitError
from labkit.gradebook.download import Student
from labkit.text import fingerprint, write_text

FORMAT = 1


@dataclass
class Record:
    """One student's result."""

    student: Student
    result: Result
    fingerprint: str = ""  # of all that the result depends on


class Folder:
    """The folder that a class is graded into."""

    def __init__(self, path: Path, lab: str, seed: str | None, points: Path | None) -> None:
        """Open or start the folder. A seed or table that is not given is the one used before."""
        self.path = path.resolve()
        self.lab = lab
        self.cases_file = self.path / "cases.json"
        settings = self._settings()
        remembered = settings.get("points")
        self.points = points.resolve() if points else Path(remembered) if remembered else None
        if not points and self.points and not self.points.exists():
            raise KitError(
                f"{self.points}, this folder's table of points, is gone. Restore it, or give "
                f"--points another; the lab's own is {table_file(lab)}"
            )
        self.table: Table = read_table(lab, self.points)
        self.seed = seed or settings.get("seed") or draw_seed()
        settings = {"lab": lab, "seed": self.seed, "points": str(self.points or "")}
        write_text(self.path / "run.json", json.dumps({"format": FORMAT, **settings}, indent=1))
        if not self.cases_file.exists() or read_cases(lab, self.cases_file).seed != self.seed:
            write_text(self.cases_file, make_case_set(lab, self.seed).to_json())

    def records(self) -> dict[str, Record]:
        """Return the stored records by student id. A damaged one counts as missing."""
        records = {}
        for path in sorted(self.path.glob("results/*.json")):
            try:
                data = json.loads(path.read_bytes())
                student, result = Student(**data["student"]), Result.from_data(data["result"])
                records[student.id] = Record(student, result, data["fingerprint"])
            except (ValueError, KeyError, TypeError):
                continue
        return records

    def store(self, record: Record) -> None:
        """Keep a record, in place of the student's last."""
        data = {**asdict(record), "result": record.result.to_data()}
        path = self.path / "results" / f"id-{_file_name(record.student.id)}.json"
        write_text(path, json.dumps(data, indent=1))

    def _settings(self) -> dict[str, str]:
        path = self.path / "run.json"
        if not path.exists():
            for name in ("grades.csv", "index.html"):
                if (self.path / name).exists():
                    raise KitError(f"{self.path / name} is not from labkit grade; use a new folder")
            return {}
        try:
            settings = dict(json.loads(path.read_bytes()))
            if (settings["format"], settings["lab"]) != (FORMAT, self.lab):
                raise KitError(f"{self.path} holds grades for {settings['lab']}; use a new folder")
        except (ValueError, KeyError, TypeError):
            raise KitError(f"{path} is damaged. Restore it, or use a new folder.") from None
        return settings


def feedback_folder(student: Student) -> str:
    """Return where a student's feedback goes, inside the grading folder."""
    return f"feedback/{_plain(student.name)}_{_file_name(student.id)}"


def _plain(text: str) -> str:
    return re.sub(r"\W+", "-", text)[:40].strip("-")


def _file_name(student_id: str) -> str:
    """Return a name that no other id shares, even where file names ignore case."""
    if re.fullmatch("[a-z0-9-]{1,40}", student_id):
        return student_id
    return f"{_plain(student_id)}.{fingerprint(student_id.encode('utf-8', 'backslashreplace'))[:8]}"
