"""A result as Gradescope's results file."""

from labkit.checks import report
from labkit.checks.arithmetic import arithmetic, as_text
from labkit.checks.report import Places, printable
from labkit.checks.results import Outcome, Result
from labkit.course.table import Table
from labkit.diagnosis.finding import Finding

_INLINE = Places(inline=True)


def gradescope_results(result: Result, table: Table, hide: bool) -> dict[str, object]:
    """Return the contents of results.json. With `hide`, nothing visible tells of hidden checks."""
    hidden = table.hidden if hide else set()
    shown = [finding for finding in result.findings if set(finding.checks) - hidden]
    opening = [report.finding_text(finding, _INLINE) for finding in shown]
    seed = f"Case set: {result.seed}" if result.seed and not hide else ""
    points = result.points(table)
    tests = [
        {
            "name": outcome.title,
            "number": str(number),
            "score": round(points[outcome.check], 2),
            "max_score": round(table.points[outcome.check], 2),
            "status": "passed" if outcome.passed or not table.points[outcome.check] else "failed",
            "output": printable(_details(outcome, result, shown)),
            "output_format": "text",
            "visibility": "after_published" if outcome.check in hidden else "visible",
        }
        for number, outcome in enumerate(result.outcomes, start=1)
    ]
    return {
        "score": result.score(table),
        "output": printable(report.paragraphs(*opening, report.remarks(result, table), seed)),
        "output_format": "text",
        "visibility": "visible",
        "tests": tests + partial_credit_entries(result, table, hide),
    }


def partial_credit_entries(result: Result, table: Table, hide: bool) -> list[dict[str, object]]:
    """Return the test that carries the difference between the checks and the mark, if any.

    With `hide` it waits until grades are published: it gives away the fix, and the hidden checks.
    """
    credit = round(result.score(table) - result.checks_score(table), 2)
    if not credit:
        return []
    kind = "mended" if result.is_mended(table) else "steps"
    output = report.paragraphs(report.mend_text(result, table), as_text(arithmetic(result, table)))
    entry = {
        "name": f"Partial credit: {kind}" if credit > 0 else "Cap for the kind of search",
        "score": credit,
        "max_score": 0,
        "status": "passed" if credit > 0 else "failed",
        "output": printable(output),
        "output_format": "text",
        "visibility": "after_published" if hide else "visible",
    }
    return [entry]


def _details(outcome: Outcome, result: Result, shown: list[Finding]) -> str:
    """Return the text under a check's title."""
    own = [finding for finding in result.findings if outcome.check in finding.checks]
    text = ""
    if own and own[0] in shown:
        text = f'See "{own[0].kind}" above.'
    elif own:
        text = report.finding_text(own[0], _INLINE)
    elif outcome.failure:
        text = report.failure_text(outcome.failure, _INLINE)
    return "\n".join(filter(None, (text, outcome.evidence)))
