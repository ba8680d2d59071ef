"""What the mender needs to know of three in a row. No handout gets this folder."""

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.labs.three_in_a_row import LAB, entry
from labkit.paths import kit_file
from labkit.repair.guide import Probe
from labkit.repair.solver_guide import SolverGuide
from labkit.repair.source import Source

# The same on every seed, so that the search is too. Each has the placements of a plain solver in
# its worst order. From the fifth on, every order meets a dead end.
LADDER = (
    ("BWBW WBWB BWWB WBBW", 0),
    ("BWBW WBWB BWWB WBB-", 2),
    ("-WBW WBWB BWWB WBBW", 2),
    ("BW-W -BWB B-WB WBB-", 8),
    ("-WBB W--B --WW --W-", 22),
    ("---- W-W- -W-W W--W", 28),
    ("-BBWBW BW---- BW-B-B WB--WB BWBWBW --WBW-", 56),
    ("BB---W -W---- W-B-W- B--W-W --BWW- WWBB-B", 82),
    ("--BWWB -BB--- W----- BWW--W --B--- ----WW", 102),
    ("-WWBW-BW W---BW-- -BWW--BB --B-W--W W----BBW W-WW--BB --B---WB BB---BWW", 138),
    (
        "BW--WW-WBB W--B--B--B -B----WBWW --WWB-WBW- -WW-W--W-B "
        "WB-W-WB-W- WB--B---B- BW--WWB-WW --BBWBW--- WBWW-B-BW-",
        216,
    ),
)


class ThreeInARowGuide(SolverGuide):
    """The mender's guide to a `findSolution`."""

    def __init__(self) -> None:
        super().__init__(LAB, [Source(entry.BOARD, kit_file(entry.BOARD).read_text("utf-8"))])
        self.twins = (("getRow", "getColumn"), *self.twins)

    def probes(self, grading: Grading) -> list[Probe]:
        groups, leeway = grading.cases.groups, grading.table.limits["pruning_leeway"]
        ladder = [Case(rows.split(), True, placements) for rows, placements in LADDER]
        four, six = ladder[4], ladder[6]
        return [
            self.loading(grading),
            *(self.probe(grading, [case], essential=True) for case in ladder[:4]),
            *self.findings(grading),
            *(self.probe(grading, [case], essential=True) for case in ladder[4:]),
            self.probe(grading, groups["wrong_full"]),
            self.probe(grading, groups["given_line"]),
            self.probe(grading, groups["unsolvable"][:3]),
            self.probe(grading, [four, *groups["unsolvable"][:3]], exact=True),
            self.probe(grading, [six, four, six]),
            self.probe(grading, groups["pruning"][:2], leeway=leeway),
        ]


GUIDE = ThreeInARowGuide()
