"""What only the three-in-a-row handout holds."""

from pathlib import Path

from labkit.errors import KitError
from labkit.lab import sample_puzzles
from labkit.labs.three_in_a_row import LAB
from labkit.labs.three_in_a_row.entry import BOARD, MAIN, SOLVER
from labkit.labs.three_in_a_row.instructor.by_hand import by_hand, game
from labkit.labs.three_in_a_row.instructor.example import example_search
from labkit.labs.three_in_a_row.instructor.explain import explain
from labkit.paths import PACKAGE, ROOT, course_file, kit_file
from labkit.replay.game import play_html
from labkit.replay.page import page_html
from labkit.running.files import Files
from labkit.text import decode

REFERENCE = PACKAGE / "reference" / SOLVER
PLAIN_ANSWER = REFERENCE.with_name("plainSolver.py")
SKELETON = Path(__file__).with_name("skeleton.txt")


def files() -> Files:
    """Return the files by name. Raises KitError if the root solver is not the skeleton."""
    if not course_file(f"handout/{SOLVER}"):
        _require_skeleton()
    example = kit_file("boards/example-6x6.in")
    rows = LAB.read_puzzle(example)
    search = example_search(rows, example.name)
    boards = {path: LAB.read_puzzle(path) for path in sample_puzzles(LAB).values()}
    games = {path.stem: game(rows, path.name) for path, rows in boards.items() if len(rows) == 6}
    return {
        **{name: kit_file(name).read_bytes() for name in (BOARD, MAIN, SOLVER)},
        **{f"play/{name}.html": play_html(board).encode() for name, board in games.items()},
        "threeInARowBoard.html": kit_file("docs/threeInARowBoard.html").read_bytes(),
        "example-backtracking.html": page_html(search).encode(),
        "example-by-hand.html": page_html(by_hand(rows, example.name, explain(rows))).encode(),
    }


def _require_skeleton() -> None:
    solver = ROOT / SOLVER
    if (
        not solver.exists()
        or decode(solver.read_bytes()).split() != decode(SKELETON.read_bytes()).split()
    ):
        raise KitError(
            f"{solver} is no longer the skeleton, so it could give the answer away.\n"
            f"Keep a copy of any work in it, then restore it with: git restore {SOLVER}\n"
            f"or by copying {SKELETON} over it.\n"
            "A starter of your own goes in your course folder, under handout/."
        )
