"""What the mender needs to know of Sudoku. No handout gets this folder."""

from collections.abc import Iterator
from dataclasses import dataclass

from labkit.checks.cases import Case
from labkit.checks.grading import Grading
from labkit.diagnosis import violation as ids
from labkit.labs.sudoku import replies
from labkit.labs.sudoku.conversation import Reply, conversation_in
from labkit.labs.sudoku.dialogue import BAD_PUZZLE_PASSED, Dialogue
from labkit.labs.sudoku.obligations import (
    NEVER_RETURNS,
    NO_CANDIDATE,
    NOT_RECURSIVE,
    SEVERAL_CELLS,
    WRONG_ORDER,
)
from labkit.labs.sudoku.puzzles import FORCED, WINDING
from labkit.labs.sudoku.repair import dialogue
from labkit.labs.sudoku.repair.dialogue import AGAIN, END, INVALID, NO_SOLUTION, OPENED, SOLUTION
from labkit.labs.sudoku.session import Script, Session, case_of, typed_and_files
from labkit.repair.guide import Guide, Probe, Seen, Verdict
from labkit.repair.source import Rewrite, Source
from labkit.running.process import Transcript
from labkit.text import fingerprint

# The same on every seed, so that the search is too. Each has the placements of the lab's search.
LADDER = (
    # Every open cell has one candidate.
    ("521894763496713528873256941312578694754961832968342175137489256649125387285037419", 1),
    (FORCED, 9),
    # It goes wrong without the row; without the column; without the box.
    ("785439120624751930139268450367592841492813765851674392978326514516947283243185679", 3),
    ("419672538672385941358000276761928453895734162234561897147896325983257614526143789", 3),
    ("437218596610049800298576314371452968586091240940683701154937682823165479769824135", 8),
    # Digits must be taken back, whether they are tried upward or downward.
    ("932876050765241389814539267451962873286713945379485020643158792128697534597324018", 6),
    ("635470008174580362289163574321845607956237841748916253493621785517398426862754039", 9),
    (WINDING, 53),
    ("783954261000307000000060730450010920137509006090046305000400190074600002905230074", 92),
)
UNSOLVABLE = (
    "271548603305900070900317000834075910529031786617209534090004300002860145453102007",
    60,
)
FAULTS = ("above_nine", "row", "column", "box")


class SudokuGuide(Guide):
    """The mender's guide to a whole program."""

    empties = ("0", "None", '"0"', "-1")
    sizes = ("81", "9", "len({0})")
    of_logic = (
        *(ids.GAVE_UP, ids.MISSED_VALUE, ids.LEFT_BEHIND, ids.CHANGED_GIVEN, ids.UNFINISHED),
        *(NO_CANDIDATE, WRONG_ORDER, SEVERAL_CELLS, NOT_RECURSIVE, NEVER_RETURNS),
        BAD_PUZZLE_PASSED,
    )

    def probes(self, grading: Grading) -> list[Probe]:
        def probe(wants: str, *script: Case | str, essential: bool = False) -> Probe:
            return _Test(grading, wants, script).probe(essential)

        groups = grading.cases.groups
        first, *ladder = (_case(*rung) for rung in LADDER)
        found = [finding.rows for finding in grading.result.findings if finding.rows]
        found = [rows for rows in found if len("".join(rows)) == 81 and grading.cases.answer(rows)]
        invalid = [groups[fault][0] for fault in FAULTS]
        return [
            probe(OPENED, first, essential=True),
            probe(SOLUTION, first, essential=True),
            *(probe(INVALID, case) for case in invalid),
            *(probe(SOLUTION, case, essential=True) for case in ladder),
            probe(NO_SOLUTION, _case(*UNSOLVABLE)),
            probe(AGAIN, invalid[1], first),
            probe(END, first, "Y", first, "N"),
            probe(SOLUTION, first, "Y", ladder[0]),
            *(probe(INVALID, case) for fault in FAULTS for case in groups[fault][1:4]),
            *(probe(SOLUTION, _case("".join(rows), 300)) for rows in found),
        ]

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        return dialogue.slips(source, seen)


@dataclass(frozen=True)
class _Test:
    """Lines to type, and what is wanted in reply to the last puzzle among them."""

    grading: Grading
    wants: str
    script: Script

    def probe(self, essential: bool) -> Probe:
        typed, files = typed_and_files(self.script)
        # The files of all probes lie side by side.
        names = {name: f"puzzle-{fingerprint(data)[:8]}.txt" for name, data in files.items()}
        return Probe(
            {"typed": [names.get(line, line) for line in typed]},
            self._judge,
            sum(25_000 + 2000 * case.placements for case in self._cases),
            essential,
            wants=self.wants,
            files={names[name]: data for name, data in files.items()},
        )

    @property
    def _cases(self) -> list[Case]:
        return [line for line in self.script if isinstance(line, Case)]

    def _judge(self, run: Transcript) -> Verdict:
        session = Session(self.script, conversation_in(run, len(self.script)))
        reply = session.reply(session.position(self._cases[-1]))
        if reply is None:
            return Verdict(False)
        passed = reply.opened if self.wants == OPENED else self._is_answered(session)
        return Verdict(passed, replies.without(reply.text[-5000:], session.greeting))

    def _is_answered(self, session: Session) -> bool:
        talk, case = Dialogue(self.grading.runner, session), self._cases[-1]
        if self.wants in (INVALID, NO_SOLUTION):
            return talk.says(case, self.wants, usual=Reply("", None)) is None
        if self.wants == END and talk.stops():
            return False
        return talk.solves(case) is None


def _case(cells: str, placements: int) -> Case:
    return Case(case_of(cells, True).rows, True, placements)


GUIDE = SudokuGuide()
