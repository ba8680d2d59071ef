"""What a program's runs show of its design: the code that runs, and what its containers are for."""

from dataclasses import dataclass, field

from labkit.labs.sudoku import replies, tracing
from labkit.labs.sudoku.conversation import conversation_in
from labkit.labs.sudoku.puzzles import DEAD_END, PROBE, PROBE_ANSWER, file_text
from labkit.running.runs import Runner
from labkit.running.trace import Place

CALLS_OF_A_RUNAWAY = 200  # of a search, which are enough to see what it uses
_INVALID = ["10", "5", *PROBE_ANSWER[2:79], "0", "5"]
_FILES = {"bad.txt": _INVALID, "good.txt": PROBE, "dead.txt": DEAD_END}
_SCRIPTS = (["bad.txt", "good.txt", "Y", "dead.txt", "N"], ["absent.txt"])
_STRAIGHT_TO_THE_SEARCH = ["good.txt"]  # for a program that loses its way after the invalid puzzle


@dataclass
class Usage:
    """What ran. Functions are known by the places where they start."""

    ran: set[Place] = field(default_factory=set)
    searching: set[Place] = field(default_factory=set)  # those that ran within the search
    resized: dict[Place, str] = field(default_factory=dict)  # the kind of container, by line
    held: set[str | Place] = field(default_factory=set)  # the search's containers: name or line
    is_whole: bool = False  # every part of the dialogue worked, so what did not run is not needed


def usage_of(runner: Runner) -> Usage:
    """Return what a program uses for an invalid, a solvable, an unsolvable and a missing puzzle."""
    survey, usage = tracing.survey(runner), Usage()
    search = survey.searches[0].name if survey.searches else ""
    files = {name: file_text(values).encode() for name, values in _FILES.items()}
    runner = runner.variant(seconds=tracing.SURVEY_SECONDS if survey.is_whole else 0.5)
    if survey.runs_away:
        runner = runner.adding({"steps": CALLS_OF_A_RUNAWAY})
    for typed in (*_SCRIPTS, _STRAIGHT_TO_THE_SEARCH):
        if typed is _STRAIGHT_TO_THE_SEARCH and (usage.searching or not search):
            break
        transcript = runner.run({"typed": list(typed), "usage": True, "search": search}, files)
        for event in transcript.events:
            match event:
                case ["ran", str(name), bool(searching)] if place := tracing.place_in(name):
                    (usage.searching if searching else usage.ran).add(place)
                case ["resized", str(file), int(line), str(kind)]:
                    usage.resized[Place(file, line)] = kind[:20]
                case ["held", str(name)]:
                    usage.held.add(name)
                case ["held", str(file), int(line)]:
                    usage.held.add(Place(file, line))
        said = conversation_in(transcript, len(typed)).replies
        if len(said) == 6 and transcript.ending.kind in ("finished", "exit"):
            refused = replies.says(said[1], "invalid", said[0].text)
            usage.is_whole = refused and replies.solves(PROBE, said[2]) and survey.is_whole
    usage.ran |= usage.searching
    return usage
