"""What the mender needs to know of three in a row. No handout gets this folder."""

import ast
from collections.abc import Iterator, Sequence

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.labs.three_in_a_row import LAB
from labkit.repair.guide import Guide, Probe, Seen
from labkit.repair.slips import CALL, SURE, leftovers, renaming
from labkit.repair.source import Patch, Rewrite, Source, called_name, parameters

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


class ThreeInARowGuide(Guide):
    """The mender's guide to a `findSolution`."""

    driver = (*LAB.driver, "labkit.repair.child", f"{__name__}.trial")
    empties = ("EMPTY", '"-"')
    twins = (
        *(("getRow", "getColumn"), ("BLUE", "WHITE")),
        *(("B", "W"), ("BB", "WW"), ("BBB", "WWW")),
    )
    sizes = ("{0}.size", "{0}.size // 2", "{0}.size ** 2", "len({0})", "len({0}) // 2")
    modules = ("threeInARowBoard",)
    names = (
        *("BLUE", "WHITE", "EMPTY", "Board", "BoardError", "size", "placements"),
        *("getCell", "setCell", "getRow", "getColumn", "isGiven", "fromFile"),
    )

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
        ending = seen[0].ending or next((run.ending for run in seen[1:2]), None)
        functions = [node for node in source.tree.body if isinstance(node, ast.FunctionDef)]
        entries = [node for node in functions if node.name == LAB.function]
        if ending and ending.kind == "missing":
            for function in functions:
                is_close = "solution" in function.name.lower() and "find" in function.name.lower()
                yield renaming(source, function.name, LAB.function, SURE if is_close else 2)
        elif ending and not seen[0].passed:
            yield from leftovers(source, seen[0].outermost(source), SURE)
        elif ending and ending.message.startswith("NotImplementedError") and entries:
            called = set(map(called_name, source.nodes))
            for function in functions:  # the work is beside the starter's function, not in it
                if function not in entries and len(parameters(function)) == 1:
                    call = f"return {function.name}({', '.join(parameters(entries[-1]))})"
                    patch = source.put(entries[-1].body[-1], call)
                    yield source.rewrite(entries[-1], CALL, 2 + (function.name in called), patch)
        elif ending and f"{LAB.function}() missing" in ending.message and entries:
            extra = entries[-1].args.args[
                1 : len(entries[-1].args.args) - len(entries[-1].args.defaults)
            ]
            ends = [source.span(argument)[1] for argument in extra]
            yield source.rewrite(entries[-1], CALL, 2, *(Patch(end, end, "=0") for end in ends))


def _probe(
    cases: Sequence[Case], essential: bool = False, exact: bool = False, leeway: float = 4
) -> Probe:
    boards = [(case.rows, case.solvable, int(leeway * case.placements) + 8) for case in cases]
    lines = sum(len(case.rows) ** 2 * (200 + 20 * case.placements) for case in cases)
    return Probe({"boards": boards, "exact": exact}, lines or 200_000, essential)


GUIDE = ThreeInARowGuide()
