"""What the mender needs to know of Sudoku. No handout gets this folder."""

from collections.abc import Iterator

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.labs.sudoku.repair import dialogue
from labkit.repair.guide import Guide, Probe, Seen
from labkit.repair.source import Rewrite, Source
from labkit.text import fingerprint

# The same on every seed, so that the search is too. Each has the placements of the lab's search.
LADDER = (
    # Every open cell has one candidate.
    ("521894763496713528873256941312578694754961832968342175137489256649125387285037419", 1),
    ("021894763496013528873256901312578094754960832960342175107489256649105387285637410", 9),
    # It goes wrong without the row; without the column; without the box.
    ("785439120624751930139268450367592841492813765851674392978326514516947283243185679", 3),
    ("419672538672385941358000276761928453895734162234561897147896325983257614526143789", 3),
    ("437218596610049800298576314371452968586091240940683701154937682823165479769824135", 8),
    # Digits must be taken back, whether they are tried upward or downward.
    ("932876050765241389814539267451962873286713945379485020643158792128697534597324018", 6),
    ("635470008174580362289163574321845607956237841748916253493621785517398426862754039", 9),
    ("271548603305900070900317000834075910529031786617209534000004300002860145453102007", 53),
    ("783954261000307000000060730450010920137509006090046305000400190074600002905230074", 92),
)
UNSOLVABLE = (
    "271548603305900070900317000834075910529031786617209534090004300002860145453102007",
    60,
)
FAULTS = ("above_nine", "row", "column", "box")


class SudokuGuide(Guide):
    """The mender's guide to a whole program."""

    driver = ("labkit.repair.child", f"{__name__}.trial")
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
