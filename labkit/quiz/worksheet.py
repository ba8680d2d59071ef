"""Worksheets on the lab's own search, in versions of equal difficulty."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import chain, islice
from string import ascii_uppercase

from labkit.diagnosis.tree import Node, SearchTree
from labkit.errors import KitError
from labkit.lab import Lab
from labkit.quiz import puzzles, questions
from labkit.quiz.questions import Question, Quiz

EMPTY_CELLS = 7
WASTED = range(3, 7)  # placements that are taken back
SAMPLE = 12  # puzzles, whose commonest difficulty is that of all the versions
MOST_DRAWN = 3000


@dataclass(frozen=True)
class Spot:
    """A node of the drawn tree."""

    depth: int
    lane: int  # counted from the left
    parent: "Spot | None"
    symbol: str = ""
    row: int = 0
    column: int = 0
    is_taken_back: bool = False


@dataclass(frozen=True)
class Version:
    """One version of a worksheet."""

    letter: str
    quiz: Quiz
    tree: list[Spot]  # the root first


def versions(lab: Lab, count: int, seed: str) -> list[Version]:
    """Return versions with equal numbers of empty cells, placements and dead ends.

    More versions of one seed start with the same ones. Raises KitError.
    """
    if not 1 <= count <= len(ascii_uppercase):
        raise KitError(f"--versions is {count}, but must be from 1 to {len(ascii_uppercase)}")
    rng = random.Random(f"worksheet {lab.name} {seed}")
    drawn = islice(puzzles.searches(lab, rng, EMPTY_CELLS, lab.symbols[1:]), MOST_DRAWN)
    trees = (tree for tree in drawn if len(tree.nodes) - EMPTY_CELLS in WASTED)
    sample = list(islice(trees, SAMPLE))
    commonest = [kind for kind, _ in Counter(map(_difficulty, sample)).most_common(1)]
    chosen: dict[tuple[tuple[int, str], ...], SearchTree] = {}  # no two with the same answer
    for tree in chain(sample, trees):
        if _difficulty(tree) in commonest:
            chosen.setdefault(tuple(tree.trace.writes), tree)
        if len(chosen) == count:
            return list(map(_version, ascii_uppercase, chosen.values()))
    raise KitError(f"only {len(chosen)} puzzles of equal difficulty were found; ask for fewer")


def _difficulty(tree: SearchTree) -> tuple[int, int, int]:
    leaves = sum(not node.children for node in tree.nodes)
    return len(tree.nodes), leaves, len(_in_the_opposite_order(tree).nodes)


def _in_the_opposite_order(tree: SearchTree) -> SearchTree:
    return puzzles.search(tree.rules, "".join(tree.trace.start), tree.rules.symbols[:0:-1])


def _version(letter: str, tree: SearchTree) -> Version:
    puzzle, rules = "".join(tree.trace.start), tree.rules
    dead_end = next(node for node in tree.nodes if not node.children)
    stuck = tree.cells(dead_end).index(rules.empty)
    reverse = _in_the_opposite_order(tree)
    asked = [
        Question(
            "Fill in the tree, which has a circle for each placement. Write the value in the "
            "circle and its cell beside it. Cross out those that are taken back.",
            ", ".join(questions.placement_text(tree, node) for node in tree.nodes),
        ),
        Question(
            "Fill in the board as it is at the first dead end. Which cell can take no value?",
            f"No value fits in {rules.cell_name(stuck)}.",
            answer_board=tree.cells(dead_end),
        ),
        Question(
            "How many placements are made if the values are tried in the opposite order? "
            "Which is the first one?",
            f"{len(reverse.nodes)} placements. The first is "
            f"{questions.placement_text(reverse, reverse.nodes[0])}.",
        ),
    ]
    return Version(letter, Quiz(puzzle, asked), _laid_out(tree))


def _laid_out(tree: SearchTree) -> list[Spot]:
    """Put a first child below its parent, and each later one in a new lane."""
    spots: dict[Node | None, Spot] = {tree.root: Spot(0, 0, None)}
    lane = 0
    for node in tree.nodes:
        parent = spots[node.parent]
        lane += bool(node.parent and node.parent.children[0] is not node)
        row, column = (index + tree.rules.first for index in divmod(node.cell, tree.rules.size))
        is_taken_back = node.ended is not None
        spots[node] = Spot(parent.depth + 1, lane, parent, node.symbol, row, column, is_taken_back)
    return list(spots.values())
