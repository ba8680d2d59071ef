"""The small boards that show each step of the algorithm. They are the same on every seed."""

from labkit.diagnosis.progress import Puzzle
from labkit.labs.three_in_a_row.rows import transposed

RIGHT = "BWWBWB BBWWBW WWBWBB BWBBWW WBWBBW WBBWWB"
SMALL = "BWBW WBWB BWWB WBBW"
# Each with its answer.
_SOLVABLE = {
    # No search meets a dead end in these.
    "-WWBWB BBWWBW WWBWBB BWBBWW WBWBBW WBBWW-": RIGHT,
    "BWWBWB B-WWBW WWBWBB BW-BWW WBWB-W WBBWWB": RIGHT,
    "BWWBWB BBWWBW W-BWBB BWB-WW WBWBBW WBBWWB": RIGHT,
    "BWB- WBWB B-WB -BBW": SMALL,
    # In these it must go back two cells or more, by rows or columns and with either color first.
    "--B- --W- -WW- B---": "WBBW WBWB BWWB BWBW",
    "BB-BWW W-B-WB --BW-- B--B-W -W--WB -BW---": "BBWBWW WWBBWB WBBWBW BWWBBW BWBWWB WBWWBB",
    "------ ------ ------ ------ ------ ------": RIGHT,
    RIGHT: RIGHT,
    SMALL: SMALL,
}
_UNSOLVABLE = ("B-W- --W- B--B W---", "BWBB-- --B--B B----W --WW-B BWWBBW -B-W--")
# Each is full, and breaks one rule in its rows alone.
_WRONG = ("BBWWBW BWBBWW WBWWBB WBBBWW BWWBWB WWBWBB", "BWBWBB BBWWBW WWBBWB BBWBWW WWBWBW WBWBWB")

STEP_BOARDS: list[Puzzle] = [
    *((board.split(), answer.split()) for board, answer in _SOLVABLE.items()),
    *((board.split(), None) for board in (*_UNSOLVABLE, *_WRONG)),
    *((transposed(board.split()), None) for board in _WRONG),
]
