"""Running a whole program against typed lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from labkit.running.files import Files
from labkit.running.process import Transcript
from labkit.running.runs import Runner, printed_text
from labkit.running.trace import Ending, Place


@dataclass(frozen=True)
class Reply:
    """What a program printed before it next asked for a line, or ended."""

    text: str
    prompt: str | None  # what it gave to input(), which is also the end of `text`; None at the end
    asked_at: Place = field(default=Place(), compare=False)
    opened: bool = field(default=False, compare=False)  # the file whose path it replies to
    # Or else another path that it tried, and where.
    missed: tuple[str, Place] | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Conversation:
    """A program's greeting, then its reply to each line that it read."""

    replies: list[Reply]
    ending: Ending


def converse(runner: Runner, typed: Sequence[str], puzzles: Files) -> Conversation:
    """Run the program with these files beside it, typing a line whenever it asks for one."""
    return conversation_in(runner.run({"typed": list(typed)}, puzzles), len(typed))


def conversation_in(transcript: Transcript, lines: int) -> Conversation:
    """Return the conversation of a run in which up to so many lines were typed."""
    replies: list[Reply] = []
    start, opened, missed = 0, False, None
    for event in transcript.events:
        match event:
            case ["opened", str(path), bool(is_there), str(file), int(line)]:
                opened |= is_there
                missed = None if opened else missed or (path[:200], Place(file, line))
            case {"read": int(end), "prompt": str(prompt), "file": str(file), "line": int(line)}:
                text = printed_text(transcript.output[start:end])
                replies.append(Reply(text, prompt, Place(file, line), opened, missed))
                start, opened, missed = end, False, None
    if transcript.ending.kind != "input" or not replies:
        replies.append(
            Reply(printed_text(transcript.output[start:]), None, Place(), opened, missed)
        )
    return Conversation(replies[: lines + 1], transcript.ending)
