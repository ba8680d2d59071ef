"""Running a lab's checks on many submissions, with one start of pytest."""

from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from labkit.checks.cases import make_case_set
from labkit.checks.report import Places, feedback
from labkit.checks.table import read_table
from labkit.gradebook.worker import Checkers
from labkit.lab import find_lab
from labkit.running.submission import Submission, load_submission


@contextmanager
def checker(lab, **limits):
    """Yield a function from a folder, files or source to its result, score and feedback.

    The score is that of the checks alone.
    """
    table = read_table(lab)
    table = replace(table, partial_credit=False, limits=table.limits | limits)
    entry = find_lab(lab).starter

    def check(program):
        if isinstance(program, Path):
            submission = load_submission(lab, program)
        else:
            files = program if isinstance(program, dict) else {entry: program}
            files = {name: x if isinstance(x, bytes) else x.encode() for name, x in files.items()}
            submission = Submission(files, entry)
        result = checkers.grade(submission)
        return result, result.score(table), feedback(result, table, Places("feedback/"))

    with TemporaryDirectory() as folder:
        cases = Path(folder, "cases.json")
        cases.write_text(make_case_set(lab, "1").to_json(), encoding="utf-8")
        with closing(Checkers(lab, table, cases)) as checkers:
            yield check
