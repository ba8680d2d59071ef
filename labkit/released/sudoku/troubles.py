"""What went wrong in a dialogue, said as it happened."""

import re
from dataclasses import dataclass, replace

from labkit.checks.cases import Case
from labkit.labs.sudoku import replies
from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.session import Session, values_of
from labkit.running.runs import Runner
from labkit.running.trace import Place

CRASHED = "Your program crashed."
STOPPED = "Your program was stopped before it answered."
NOT_READ = "Your program did not read the file whose path was typed."
NO_ANSWER = "Your program did not print its answer."
WRONG_GRID = "Your program printed a grid that is no solution."
DENIED = 'Your program said "no solution" of a puzzle that has one.'
REFUSED = "Your validity test refused a good puzzle."
PASSED = "Your validity test passed a bad puzzle."
UNSAID = "Your program did not use the lab's words for its verdict."
CARRIED = "Your program keeps something from the puzzle before."
NOT_BACK = "Your program did not go back to ask for a path."
NOT_ASKED = "Your program did not ask whether to continue."
WENT_ON = "Your program did not stop when it was told to."


@dataclass(frozen=True)
class Trouble:
    """One thing that went wrong."""

    kind: str  # a finding's headline
    sentence: str
    position: int  # the number of the typed line whose reply shows it
    place: Place = Place()
    is_about_the_puzzle: bool = False  # the program had read it, so a trace may show more
    reached: bool = True  # False if the dialogue never came to what was being checked

    @property
    def root(self) -> str:
        """What it shares with other troubles that are the same fault."""
        return f"{self.kind} {self.place}"


class Troubles:
    """Looks through one dialogue. Each method returns the trouble that it finds, or None."""

    def __init__(self, runner: Runner, session: Session) -> None:
        self._runner = runner
        self._session = session

    def in_solving(self, case: Case) -> Trouble | None:
        """The reply to this case should show its solution."""
        position, puzzle = self._session.position(case), values_of(case)
        reply, greeting = self._session.reply(position), self._session.greeting
        if reply is None:
            return self._before(position)
        denies, grid = replies.denies(puzzle, reply, greeting), replies.shown_grid(puzzle, reply)
        if replies.solves(puzzle, reply):
            sentence = 'It printed the solution, but then said "no solution".'
            return Trouble(DENIED, sentence, position, is_about_the_puzzle=True) if denies else None
        if trouble := self._unread(position) or self._cut_short(position):
            return trouble
        if denies:
            kind, sentence = DENIED, 'It said "no solution", but this puzzle has one.'
        elif replies.says(reply, "invalid", greeting):
            kind, sentence = REFUSED, 'It said "invalid", but this puzzle keeps every rule.'
        elif grid and grid != "".join(puzzle):
            kind, sentence = WRONG_GRID, f"In its grid, {replies.fault_in(puzzle, grid)}."
        else:
            shown = "only the puzzle as given" if grid else "no grid of nine rows"
            kind, sentence = NO_ANSWER, f"It read the file, printed {shown}, and {_then(reply)}."
        return Trouble(kind, sentence, position, is_about_the_puzzle=True)

    def in_saying(self, case: Case, words: str, because: str, usual: Reply) -> Trouble | None:
        """The reply to this case should have these words, in a line that `usual` lacks."""
        position = self._session.position(case)
        reply, greeting = self._session.reply(position), self._session.greeting
        if reply is None:
            return self._before(position)
        # Lines that a good puzzle gets too, such as prompts, are no reply to this one.
        news = replies.plain(replies.without(reply.text, usual.text, greeting))
        if words in news:
            return None
        if trouble := self._unread(position) or self._cut_short(position):
            return trouble
        given, grid = (
            f"Given a puzzle with {because}, it",
            replies.shown_grid(values_of(case), reply),
        )
        did = "printed a full grid" if grid and grid.count("0") <= 1 else ""  # a 10 has one
        if words in replies.plain(replies.without(reply.text, greeting)):
            kind, did = UNSAID, f'said "{words}" only in a line that a good puzzle gets too'
        elif words != "invalid" and replies.says(reply, "invalid", greeting):
            kind, did = REFUSED, 'said "invalid", although no value is repeated or above 9'
        elif words == "invalid" and (did or "no solution" in news):
            kind, did = PASSED, (did or 'said "no solution"') + ', and did not say "invalid"'
        elif did:
            kind, did = WRONG_GRID, f'{did}, and did not say "{words}"'
        else:
            kind, did = UNSAID, f'did not say "{words}", and {_then(reply)}'
        return Trouble(kind, f"{given} {did}.", position, is_about_the_puzzle=True)

    def in_going_on(self, case: Case, after: str) -> Trouble | None:
        """The program should read this case's file, whose path is a later line."""
        position, script = self._session.position(case), self._session.script
        reply = self._session.reply(position)
        if reply and (reply.opened or replies.solves(values_of(case), reply)):
            return None
        earlier = max(n for n, line in enumerate(script[: position - 1], 1) if type(line) is Case)
        answer = self._session.reply(earlier)
        if answer is None:
            return self._before(earlier)
        if trouble := self._unread(earlier) or self._cut_short(earlier):
            return replace(trouble, reached=False)
        is_good, greeting = (
            script[earlier - 1] == case or position - earlier > 1,
            self._session.greeting,
        )
        if is_good and replies.says(answer, "invalid", greeting):
            sentence = 'It said "invalid", but this puzzle keeps every rule.'
            return Trouble(REFUSED, sentence, earlier, is_about_the_puzzle=True, reached=False)
        if answer.prompt is None:
            kind = NOT_ASKED if is_good else NOT_BACK
            return Trouble(kind, "It ended after its reply to the first path.", earlier)
        last = min(position, len(self._session.talk.replies) - 1)
        then = self._ending_of(self._session.talk.replies[last])
        typed = f"The next line typed was {script[earlier]!r}" if is_good else "A path was typed"
        sentence = f"After its reply it {_then(answer)}. {typed}, and it {then}"
        sentence += f", without reading the puzzle that came after {after}."
        return Trouble(NOT_BACK, sentence, last, answer.asked_at)

    def in_stopping(self) -> Trouble | None:
        """The program should read every line, and then end."""
        lines = len(self._session.script)
        reply, asked = self._session.reply(lines), self._session.talk.replies[-2:][0]
        if reply is None:
            sentence = "It ended without asking whether to continue."
            last = len(self._session.talk.replies) - 1
            return self._cut_short(last) or Trouble(NOT_ASKED, sentence, last)
        if reply.prompt is not None:
            typed = self._session.script[-1]
            sentence = f"It {_then(asked)}. After {typed!r} it {_then(reply)}, where it should end."
            return Trouble(WENT_ON, sentence, lines, asked.asked_at)
        return self._cut_short(lines)

    def carried_over(self, trouble: Trouble) -> Trouble:
        """Return a trouble with a later puzzle, which the program solves when it comes first."""
        sentence = f"It solves this puzzle when it comes first, but not second. {trouble.sentence}"
        return replace(trouble, kind=CARRIED, sentence=sentence, place=Place())

    def _before(self, position: int) -> Trouble:
        """Say why a line was never read."""
        last = len(self._session.talk.replies) - 1
        wanted = "a path" if position == 1 else "the next path"
        kind = NOT_READ if position == 1 else NOT_BACK
        trouble = self._cut_short(last) or Trouble(
            kind, f"It ended without asking for {wanted}.", last
        )
        return replace(trouble, is_about_the_puzzle=False, reached=False)

    def _unread(self, position: int) -> Trouble | None:
        """Say what the program did with a path, if it did not open that file."""
        asked, reply = self._session.talk.replies[position - 1 : position + 1]
        if reply.opened or (self._session.was_cut_short(reply) and not reply.missed):
            return None
        if reply.missed:
            path, place = reply.missed
            sentence = f"The path typed was puzzle{position}.txt, but {place} tried to open {path}."
            return Trouble(NOT_READ, sentence, position, place, reached=False)
        sentence = f"It {_then(asked)}, and a path was typed. It did not open that file"
        return Trouble(
            NOT_READ, f"{sentence}, and {_then(reply)}.", position, asked.asked_at, False, False
        )

    def _cut_short(self, position: int) -> Trouble | None:
        reply, ending = self._session.talk.replies[position], self._session.talk.ending
        if not self._session.was_cut_short(reply):
            return None
        sentence = f"It {self._ending_of(reply)}."
        kind = CRASHED if ending.kind == "error" else STOPPED
        return Trouble(kind, sentence, position, ending.place, reply.opened)

    def _ending_of(self, reply: Reply) -> str:
        """Return how a reply came to an end, to follow "it"."""
        ending = self._session.talk.ending
        if not self._session.was_cut_short(reply):
            return _then(reply)
        what = self._runner.what_happened(ending).rstrip(".")
        return f"{what}, at {ending.place}" if ending.file else what


def _then(reply: Reply) -> str:
    """Return what the program did at the end of a reply that was not cut short."""
    if reply.prompt is None:
        return "ended"
    words = re.sub(r"\s+", " ", replies.uncolored(reply.prompt)).strip()[-60:]
    return (f'asked "{words}"' if words else "asked for a line") + f" at {reply.asked_at}"
