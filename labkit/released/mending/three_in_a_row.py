"""What the first mender needed to know of three in a row."""

from collections.abc import Iterator, Sequence

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.labs.three_in_a_row import repair
from labkit.labs.three_in_a_row.repair import LADDER
from labkit.released.mending.guide import Guide, Probe
from labkit.repair.guide import Seen
from labkit.repair.source import Rewrite, Source


class ThreeInARowGuide(Guide):
    """The mender's guide to a `findSolution`."""

    driver = (
        *("threeInARowBoard", "labkit.labs.three_in_a_row.driver"),
        *("labkit.mending.child", "labkit.labs.three_in_a_row.mending.trial"),
    )
    empties, twins, sizes = repair.GUIDE.empties, repair.GUIDE.twins, repair.GUIDE.sizes
    modules, names = repair.GUIDE.modules, repair.GUIDE.names

    def probes(self, grading: Grading) -> list[Probe]:
        groups, leeway = grading.cases.groups, grading.table.limits["pruning_leeway"]
        ladder = [Case(rows.split(), True, placements) for rows, placements in LADDER]
        found = [finding.rows for finding in grading.result.findings if finding.rows]
        found = [rows for rows in found if grading.cases.answer(rows)]
        return [
            _probe([], essential=True),
            *(_probe([case], essential=True) for case in ladder),
            *(_probe([Case(rows, True, 800)]) for rows in found),
            *(_probe(groups[name]) for name in ("wrong_full", "given_line")),
            _probe(groups["unsolvable"][:3]),
            _probe([ladder[4], *groups["unsolvable"][:3]], exact=True),
            _probe([ladder[6], ladder[4], ladder[6]]),
            _probe(groups["pruning"][:2], leeway=leeway),
        ]

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        return repair.GUIDE.slips(source, seen)


def _probe(
    cases: Sequence[Case], essential: bool = False, exact: bool = False, leeway: float = 4
) -> Probe:
    boards = [(case.rows, case.solvable, int(leeway * case.placements) + 8) for case in cases]
    lines = sum(len(case.rows) ** 2 * (200 + 20 * case.placements) for case in cases)
    return Probe({"boards": boards, "exact": exact}, lines or 200_000, essential)


GUIDE = ThreeInARowGuide()
