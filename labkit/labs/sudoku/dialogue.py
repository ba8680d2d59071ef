"""The lab's dialogue as obligations: each method returns the violation that it sees, or None."""

from dataclasses import dataclass, replace

from labkit.case import Case
from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes.cause import Fact
from labkit.diagnosis.violation import Violation
from labkit.labs.sudoku import replies
from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.puzzles import RULES, first_repeat
from labkit.labs.sudoku.session import Session, values_of
from labkit.labs.sudoku.words import said
from labkit.running.runs import Runner
from labkit.running.trace import Place
from labkit.text import counted

FILE_NOT_READ = "file-not-read"
NO_ANSWER = "no-answer"
WRONG_GRID = "wrong-grid"
SOLUTION_DENIED = "solution-denied"
GOOD_PUZZLE_REFUSED = "good-puzzle-refused"
BAD_PUZZLE_PASSED = "bad-puzzle-passed"
OTHER_WORDS = "other-words"
PATH_NOT_ASKED = "path-not-asked"
CONTINUE_NOT_ASKED = "continue-not-asked"
DID_NOT_STOP = "did-not-stop"

LONGEST_MESSAGE = 80  # characters, of one that is quoted


@dataclass(frozen=True, kw_only=True)
class Misstep(Violation):
    """A violation that shows in what the program printed or asked."""

    step: int = 0
    facts: tuple[Fact, ...]
    position: int  # the number of the typed line whose reply shows it
    place: Place = Place()
    is_about_the_puzzle: bool = False  # the program had read it, so a trace may show more
    reached: bool = True  # False if the dialogue never came to what was being checked


def _about_the_puzzle(kind: str, position: int, *facts: Fact) -> Misstep:
    return Misstep(kind, facts=facts, position=position, is_about_the_puzzle=True)


class Dialogue:
    """One session with a program."""

    def __init__(self, runner: Runner, session: Session) -> None:
        self._runner = runner
        self._session = session
        self._greeting = session.greeting

    def solves(self, case: Case) -> Misstep | None:
        """The reply to this case shows its solution."""
        position, puzzle = self._session.position(case), values_of(case)
        reply = self._session.reply(position)
        if reply is None:
            return self._never_read(position)
        denies = replies.denies(puzzle, reply, self._greeting)
        if replies.solves(puzzle, reply):
            fact = Fact("denied after solving")
            if denies:
                return _about_the_puzzle(SOLUTION_DENIED, position, fact)
            if self.denies(case):
                return Misstep(SOLUTION_DENIED, facts=(fact,), position=position + 1)
            return None
        if misstep := self._unopened(position) or self._cut_short(position):
            return misstep
        if denies:
            return _about_the_puzzle(SOLUTION_DENIED, position, Fact("denied"))
        if replies.says(reply, "invalid", self._greeting):
            return _about_the_puzzle(GOOD_PUZZLE_REFUSED, position, Fact("refused"))
        grid = replies.shown_grid(puzzle, reply)
        if grid and grid != "".join(puzzle):
            if replies.is_ragged(reply):
                return _about_the_puzzle(WRONG_GRID, position, Fact("printed no solution"))
            fact = Fact("wrong grid", fault=replies.fault_in(puzzle, grid))
            return _about_the_puzzle(WRONG_GRID, position, fact)
        printed = [Fact("printed the puzzle")] if grid else [Fact("printed no grid"), *_size(reply)]
        misstep = _about_the_puzzle(NO_ANSWER, position, *printed, self._then(reply))
        return replace(misstep, place=reply.asked_at)

    def denies(self, case: Case) -> bool:
        """Return whether it says "no solution" of a case: in its reply, or after a pause.

        A pause is a prompt that takes the N, where the lab's question would have ended the program.
        """
        position = self._session.position(case)
        reply, later = self._session.reply(position), self._session.reply(position + 1)
        if reply and replies.denies(values_of(case), reply, self._greeting):
            return True
        if later is None or later.prompt is None or self._session.script[position] != "N":
            return False
        return replies.says(later, "no solution", self._greeting)

    def says(self, case: Case, words: str, usual: Reply) -> Misstep | None:
        """The reply to this case has these words, in a line that the `usual` reply lacks."""
        position, puzzle = self._session.position(case), values_of(case)
        reply = self._session.reply(position)
        if reply is None:
            return self._never_read(position)
        # Lines that a good puzzle gets too, such as prompts, are no reply to this one.
        news = replies.without(reply.text, usual.text, self._greeting)
        if replies.holds(news, words):
            return None
        if misstep := self._unopened(position):
            return misstep
        given, unsaid = _what_is_wrong_with(puzzle), Fact("did not say", words=said(words))
        if misstep := self._cut_short(position):
            return replace(misstep, facts=(given, *misstep.facts)) if reply.opened else misstep
        grid = replies.shown_grid(puzzle, reply)
        printed_a_grid = bool(grid and grid.count("0") <= 1)  # a 10 has one
        if replies.holds(replies.without(reply.text, self._greeting), words):
            return _about_the_puzzle(
                OTHER_WORDS, position, given, Fact("said always", words=said(words))
            )
        if words != "invalid" and replies.says(reply, "invalid", self._greeting):
            return _about_the_puzzle(GOOD_PUZZLE_REFUSED, position, Fact("refused"))
        if words == "invalid" and (printed_a_grid or replies.holds(news, "no solution")):
            return _about_the_puzzle(BAD_PUZZLE_PASSED, position, given, unsaid)
        if printed_a_grid:
            return _about_the_puzzle(
                WRONG_GRID, position, given, Fact("printed a full grid"), unsaid
            )
        lines = replies.uncolored(news.removesuffix(reply.prompt or "")).strip().splitlines()
        is_one_message = len(lines) == 1 and len(lines[0]) < LONGEST_MESSAGE
        last = Fact("said instead", text=lines[0]) if is_one_message else self._then(reply)
        misstep = _about_the_puzzle(OTHER_WORDS, position, given, unsaid, last)
        return replace(misstep, place=reply.asked_at)

    def goes_on_to(self, case: Case) -> Misstep | None:
        """The program reads this case's file, whose path is a later line."""
        position, script = self._session.position(case), self._session.script
        reply = self._session.reply(position)
        earlier = max(n for n, line in enumerate(script[: position - 1], 1) if type(line) is Case)
        answer = self._session.reply(earlier)
        if answer is None:
            return self._never_read(earlier)
        was_good = position - earlier > 1  # so an answer to its question lies between the paths
        is_refused = was_good and replies.says(answer, "invalid", self._greeting)
        has_gone_on = reply and (reply.opened or replies.solves(values_of(case), reply))
        if has_gone_on and not (is_refused and self._asks_for_a_path(answer)):
            return None
        if misstep := self._unopened(earlier) or self._cut_short(earlier):
            is_the_second_bad_one = not was_good and earlier > 1 and answer.opened
            if is_the_second_bad_one:
                return replace(misstep, facts=(*misstep.facts, Fact("after an invalid one")))
            if not was_good and replies.says(answer, "invalid", self._greeting):
                return replace(misstep, facts=(*misstep.facts, Fact("first was invalid")))
            return replace(misstep, reached=False)
        if is_refused:
            misstep = _about_the_puzzle(GOOD_PUZZLE_REFUSED, earlier, Fact("refused"))
            return replace(misstep, reached=False)
        if not was_good and (misstep := self._passed_a_bad_puzzle(earlier)):
            return misstep
        if answer.prompt is None:
            kind = CONTINUE_NOT_ASKED if was_good else PATH_NOT_ASKED
            return Misstep(kind, facts=(Fact("ended after one"),), position=earlier)
        return self._lost_its_way(earlier, position)

    def _passed_a_bad_puzzle(self, position: int) -> Misstep | None:
        """A program that takes an invalid puzzle for a good one has no cause to ask again."""
        puzzle = self._session.script[position - 1]
        misstep = self.says(puzzle, "invalid", Reply("", None)) if type(puzzle) is Case else None
        if misstep is None or misstep.id != BAD_PUZZLE_PASSED:
            return None
        if position == 1:
            return replace(misstep, reached=False)
        return replace(misstep, facts=(*misstep.facts, Fact("after an invalid one")))

    def _lost_its_way(self, earlier: int, position: int) -> Misstep:
        """Say what came of the line after one puzzle, given that the next was never read."""
        heard, line = self._session.talk.replies, self._session.script[earlier]
        answer, last = heard[earlier], min(position, len(heard) - 1)
        asked, place = self._then(answer, first=True), answer.asked_at
        if isinstance(line, str) and self._asks_for_a_path(answer):
            return Misstep(CONTINUE_NOT_ASKED, facts=(asked,), position=earlier, place=place)
        was_asked_for = position == last and self._asks_for_a_path(heard[last - 1])
        if was_asked_for and (misstep := self._unopened(last) or self._cut_short(last)):
            return misstep
        typed = Fact("typed", line=repr(line)) if isinstance(line, str) else Fact("typed a path")
        then = self._then(heard[min(earlier + 1, last)])
        why = [] if isinstance(line, str) else [Fact("first was invalid")]
        facts = *why, asked, typed, then, Fact("next not read")
        return Misstep(PATH_NOT_ASKED, facts=facts, position=last, place=place)

    def _asks_for_a_path(self, reply: Reply) -> bool:
        """Return whether a reply ends in the question that the first path was the answer to."""
        first = self._session.talk.replies[0]
        has_words = bool(reply.prompt and reply.prompt.strip())
        return has_words and (reply.prompt, reply.asked_at) == (first.prompt, first.asked_at)

    def stops(self) -> Misstep | None:
        """The program reads every line, and then ends."""
        lines, heard = len(self._session.script), self._session.talk.replies
        reply = self._session.reply(lines)
        if reply is None:
            last, fact = len(heard) - 1, Fact("ended without asking")
            return self._cut_short(last) or Misstep(
                CONTINUE_NOT_ASKED, facts=(fact,), position=last
            )
        if reply.prompt is None:
            return self._cut_short(lines)
        asked, typed = heard[-2], Fact("typed", line=repr(self._session.script[-1]))
        facts = self._then(asked, first=True), typed, self._then(reply), Fact("should have ended")
        return Misstep(DID_NOT_STOP, facts=facts, position=lines, place=asked.asked_at)

    def _never_read(self, position: int) -> Misstep:
        """Say why a line was never read."""
        last = len(self._session.talk.replies) - 1
        kind = FILE_NOT_READ if position == 1 else PATH_NOT_ASKED
        ended = Misstep(kind, facts=(Fact("no path asked"),), position=last)
        return replace(self._cut_short(last) or ended, is_about_the_puzzle=False, reached=False)

    def _unopened(self, position: int) -> Misstep | None:
        """Say what the program did with a path, if it did not open that file."""
        asked, reply = self._session.talk.replies[position - 1 : position + 1]
        if reply.opened or (self._session.was_cut_short(reply) and not reply.missed):
            return None
        facts: tuple[Fact, ...]
        if reply.missed:
            path, place = reply.missed
            facts = (Fact("opened another", typed=f"puzzle{position}.txt", path=path, line=place),)
        else:
            place = asked.asked_at
            facts = self._then(asked, first=True), Fact("not opened"), self._then(reply)
            may_be_for_it = any(word in (asked.prompt or "").lower() for word in ("path", "file"))
            asks_another = bool(reply.prompt) and not self._asks_for_a_path(reply)
            if position == 1 and asks_another and not may_be_for_it:
                facts = *facts, Fact("path comes first")
        return Misstep(FILE_NOT_READ, facts=facts, position=position, place=place, reached=False)

    def _cut_short(self, position: int) -> Misstep | None:
        reply, ending = self._session.talk.replies[position], self._session.talk.ending
        if not self._session.was_cut_short(reply):
            return None
        kind = ids.CRASHED if ending.kind == "error" else ids.STOPPED
        place = ending.place if ending.is_placed or ending.is_too_deep else Place()
        misstep = Misstep(kind, facts=(self._then(reply),), position=position, place=place)
        return replace(misstep, is_about_the_puzzle=reply.opened)

    def _then(self, reply: Reply, first: bool = False) -> Fact:
        """Return how a reply came to its end."""
        ending = self._session.talk.ending
        if self._session.was_cut_short(reply):
            happened = self._runner.what_happened(ending).rstrip(".")
            return Fact(
                "ended at" if ending.is_placed else "ended", at=ending.place, happened=happened
            )
        if reply.prompt is None:
            return Fact("then ended")
        question = " ".join(replies.uncolored(reply.prompt).split())[-60:]
        return Fact("asked" if first else "then asked", question=question, line=reply.asked_at)


def _size(reply: Reply) -> list[Fact]:
    """Return how many digits a reply has, and in how many lines, if it looks like a grid."""
    lines = replies.uncolored(reply.text.removesuffix(reply.prompt or "")).splitlines()
    counts = [count for line in lines if (count := sum(map(str.isdigit, line)))]
    if sum(counts) < 81 // 2:
        return []
    digits = counted(sum(counts), "digit")
    return [Fact("printed digits", digits=digits, lines=counted(len(counts), "line"))]


def _what_is_wrong_with(puzzle: list[str]) -> Fact:
    for cell, value in enumerate(puzzle):
        if len(value) > 1:
            return Fact("too big", number=value, where=RULES.cell_name(cell))
    repeat = first_repeat(puzzle)
    return Fact("repeat", unit=repeat.unit, words=repeat.words) if repeat else Fact("unsolvable")
