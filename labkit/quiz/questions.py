"""The questions that a search tree answers, with their answers."""

import random
import re
from dataclasses import dataclass

from labkit.chance import shuffled
from labkit.diagnosis.tree import Node, SearchTree
from labkit.running.submission import Submission
from labkit.running.trace import Call, Place, split_rows

MOST_PLACEMENTS = 8  # that a student is asked to write down
FEWEST_PLACEMENTS = 5
LONGEST_RESULT = 40  # characters
_AN_OBJECT = re.compile(r"<|(?!set\(|range\()\b\w+\(")  # which a trace shows by its inner state


@dataclass(frozen=True)
class Question:
    """A question and its answer. A board is its cells in row-major order."""

    text: str
    answer: str
    board: str = ""  # the one that it shows, if that is not the puzzle
    answer_board: str = ""  # set if the answer is to be filled in on a board
    boxes: int = 0  # set if the answer is so many placements

    def whole_answer(self, size: int) -> str:
        """Return the answer as one text, with its board."""
        if not self.answer_board:
            return self.answer
        return f"{board_text(self.answer_board, size)}. {self.answer}"


@dataclass(frozen=True)
class Quiz:
    """The questions for one student, or one version of a worksheet."""

    puzzle: str
    questions: list[Question]
    note: str = ""  # for the key: why these are the general questions


def board_text(cells: str, size: int) -> str:
    """Return a board on one line."""
    return "/".join(split_rows(cells, size))


def first_taken_back(tree: SearchTree) -> Node | None:
    """Return the first placement that the search takes back though it broke no rule."""
    writes = tree.trace.writes
    for step, (cell, symbol) in enumerate(writes):
        for node in tree.tips[step].path():
            if node.cell == cell and node.symbol != symbol and not node.breaches:
                return node
    return None


def placement_text(tree: SearchTree, node: Node) -> str:
    """Return "B at (2, 0)", with the row first."""
    row, column = (index + tree.rules.first for index in divmod(node.cell, tree.rules.size))
    return f"{node.symbol} at ({row}, {column})"


def placements(tree: SearchTree, who: str) -> Question | None:
    """Ask for the first placements, past the dead end if there is one. None if that is too far."""
    turn = _turning_step(tree)
    legal = [node for node in tree.nodes if not node.breaches]
    for nodes, which in (
        (tree.nodes, "Count those that it takes back too."),
        (legal, "Count those that it takes back too, but leave out any that breaks a rule."),
    ):
        needed = sum(node.step < turn for node in nodes) + 1
        if nodes and needed <= MOST_PLACEMENTS:
            asked = nodes[: max(needed, FEWEST_PLACEMENTS)]
            first = f"first {len(asked)} placements" if len(asked) > 1 else "first placement"
            return Question(
                f"Write down the {first} that {who} makes on this puzzle, in order. {which}",
                ", ".join(placement_text(tree, node) for node in asked),
                boxes=len(asked),
            )
    return None


def going_back(tree: SearchTree, who: str, code: Submission | None = None) -> Question | None:
    """Ask for the board when the search first goes back and, given the code, for the line."""
    node = first_taken_back(tree)
    if node is None or node.ended is None or tree.trace.writes[node.ended - 1][0] != node.cell:
        return None
    text = (
        f"Stop {who} just before it first takes back a value that broke no rule when it was "
        "placed. Fill in the board as it is then, and circle that value."
    )
    answer = f"It takes back {placement_text(tree, node)}."
    if code and (lines := undoing_lines(tree)):
        text += " Which line removes or replaces it?"
        answer += f" Line {', called from line '.join(_quoted(code, place) for place in lines)}."
        if lines[0] in {call.called_at for call in tree.search_calls}:
            answer += " If each call has its own copy, no line removes it: the copy is dropped."
    return Question(text, answer, answer_board=tree.trace.cells_at(node.ended - 1))


def undoing_lines(tree: SearchTree) -> list[Place]:
    """Return the line that first takes back a value and, if that is a helper's, the search's."""
    node = first_taken_back(tree)
    if node is None or node.ended is None or node.ended > len(tree.trace.sites):
        return []
    site = tree.trace.sites[node.ended - 1]
    for call in site.call.stack() if site.call else ():
        if call.defined in tree.search_functions:
            break
        if call.parent and call.parent.defined in tree.search_functions:
            return [site.place, call.called_at]
    return [site.place]


def calls_of_the_search(tree: SearchTree) -> list[Call]:
    """Return the calls of the search, and all that were made within them."""
    return list(tree.outermost.within()) if tree.outermost else []


def helper_call(tree: SearchTree, code: Submission, rng: random.Random) -> Question | None:
    """Ask what one call returns, and on which line."""
    calls = [call for call in calls_of_the_search(tree) if call.parent]
    outcomes: dict[tuple[str, Place, str], set[tuple[str, Place]]] = {}
    results: dict[Place, set[str]] = {}
    boards = ["".join(cells) for cells in tree.trace.grids()]

    def as_asked(call: Call) -> tuple[str, Place, str]:
        return boards[call.first_step], call.called_at, _as_written(call)

    for call in calls:
        outcomes.setdefault(as_asked(call), set()).add((call.result, call.returned_at))
        results.setdefault(call.defined, set()).add(call.result)
    turn = _turning_step(tree)

    def merit(call: Call) -> tuple[bool, ...]:
        return (
            call.defined not in tree.search_functions and call.first_step == call.last_step,
            tree.rules.empty in boards[call.first_step],
            len(results[call.defined]) > 1,
            len(call.lines) > 1,
            call.first_step >= turn,  # or its board would give the dead end away
            call.result not in ("True", "None"),  # which anyone would guess
        )

    fair = [call for call in calls if _can_be_asked(call, code) and _is_clear(call, tree)]
    fair = [call for call in fair if len(outcomes[as_asked(call)]) == 1]
    if not fair:
        return None
    call = max(shuffled(fair, rng), key=merit)
    return Question(
        f"With the board as shown here, line {line_name(code, call.called_at)} calls "
        f"{_as_written(call)}. What does that call return, and on which line?",
        f"{call.result}, on line {_quoted(code, call.returned_at)}.",
        board=boards[call.first_step],
    )


def line_name(code: Submission, place: Place) -> str:
    """Return a line's number, with its file's name if there are several."""
    has_several = sum(name.endswith(".py") for name in code.files) > 1
    return f"{place.line} of {place.file}" if has_several else str(place.line)


def _turning_step(tree: SearchTree) -> int:
    """Return the write with which the search first goes back, or 0."""
    node = first_taken_back(tree)
    return node.ended if node and node.ended else 0


def _quoted(code: Submission, place: Place) -> str:
    return f"{line_name(code, place)} \u201c{code.line(*place)}\u201d"


def _is_clear(call: Call, tree: SearchTree) -> bool:
    """Return whether the search itself makes a call, or else all its arguments are spelled out."""
    is_direct = call.parent is not None and call.parent.defined in tree.search_functions
    unshown = (one for one in call.arguments if _AN_OBJECT.search(one) or _is_a_name(one))
    return is_direct or not any(unshown)


def _is_a_name(argument: str) -> bool:
    return argument.isidentifier() and argument not in ("True", "False", "None")


def _as_written(call: Call) -> str:
    arguments = ("..." if _AN_OBJECT.search(one) else one for one in call.arguments)
    return f"{call.function}({', '.join(arguments)})"


def _can_be_asked(call: Call, code: Submission) -> bool:
    """Return whether a call and its return are written in the code, and its result is short."""
    is_named = not call.function.startswith(("<", "__"))
    is_short = 0 < len(call.result) <= LONGEST_RESULT and not _AN_OBJECT.search(call.result)
    return is_named and is_short and "return" in code.line(*call.returned_at) and not call.yields
