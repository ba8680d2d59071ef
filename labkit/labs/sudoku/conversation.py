"""Running a whole program against typed lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.running.files import Files
from labkit.running.runs import Runner, printed_text
from labkit.running.trace import Ending


@dataclass(frozen=True)
class Reply:
    """What a program printed before it next asked for a line, or ended."""

    text: str
    prompt: str | None  # what it gave to input(), which is also the end of `text`; None at the end


@dataclass(frozen=True)
class Conversation:
    """A program's greeting, then its reply to each line that it read."""

    replies: list[Reply]
    ending: Ending


def converse(runner: Runner, typed: Sequence[str], puzzles: Files) -> Conversation:
    """Run the program with these files beside it, typing a line whenever it asks for one."""
    transcript = runner.run({"typed": list(typed)}, puzzles)
    replies: list[Reply] = []
    start = 0
    for event in transcript.events:
        match event:
            case {"read": int(end), "prompt": str(prompt)} if len(replies) <= len(typed):
                replies.append(Reply(printed_text(transcript.output[start:end]), prompt))
                start = end
    if len(replies) <= len(typed):
        replies.append(Reply(printed_text(transcript.output[start:]), None))
    return Conversation(replies, transcript.ending)
