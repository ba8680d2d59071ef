"""What the first mender needed to know of Sudoku."""

from collections.abc import Iterator

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.labs.sudoku.repair import FAULTS, LADDER, UNSOLVABLE, dialogue
from labkit.released.mending.guide import Guide, Probe
from labkit.repair.guide import Seen
from labkit.repair.source import Rewrite, Source
from labkit.text import fingerprint


class SudokuGuide(Guide):
    """The mender's guide to a whole program."""

    driver = ("labkit.mending.child", "labkit.labs.sudoku.mending.trial")
    empties = ("0", "None", '"0"', "-1")
    sizes = ("81", "9", "len({0})")

    def probes(self, grading: Grading) -> list[Probe]:
        groups = grading.cases.groups
        first, *ladder = (_case(*rung) for rung in LADDER)
        found = [finding.rows for finding in grading.result.findings if finding.rows]
        found = [rows for rows in found if len("".join(rows)) == 81 and grading.cases.answer(rows)]
        invalid = [groups[fault][0] for fault in FAULTS]
        return [
            _probe("opened", first, essential=True),
            _probe("solution", first, essential=True),
            *(_probe("invalid", case) for case in invalid),
            *(_probe("solution", case, essential=True) for case in ladder),
            _probe("no solution", _case(*UNSOLVABLE)),
            _probe("solution", invalid[1], first),
            _probe("end", first, "Y", ladder[0], "N"),
            *(_probe("invalid", case) for fault in FAULTS for case in groups[fault][1:4]),
            *(_probe("solution", _case("".join(rows), 300)) for rows in found),
        ]

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        return dialogue.slips(source, seen)


def _case(cells: str, placements: int) -> Case:
    return Case([" ".join(cells[at : at + 9]) for at in range(0, 81, 9)], True, placements)


def _probe(wants: str, *script: Case | str, essential: bool = False) -> Probe:
    """Return the probe that types these lines. A case is typed as the path of its file."""
    texts = {id(c): "\n".join(c.rows) + "\n" for c in script if isinstance(c, Case)}
    names = {key: f"probe-{fingerprint(text.encode())[:8]}.txt" for key, text in texts.items()}
    cases = [line for line in script if isinstance(line, Case)]
    task = {"typed": [names.get(id(line), line) for line in script], "wants": wants}
    task["cells"] = "".join(cases[-1].rows).replace(" ", "")
    lines = sum(50_000 + 5000 * case.placements for case in cases)
    return Probe(task, lines, essential, {names[key]: texts[key].encode() for key in texts})


GUIDE = SudokuGuide()
