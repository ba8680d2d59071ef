"""Puzzle files as people might save or mistype them, made from a seed, and what is read from them.

Run as a program, this prints what the kit on PYTHONPATH reads. That is how
released/layouts_8947465.json was made, so the files that a seed gives must not change.
"""

import json
import random
import tempfile
import zlib
from pathlib import Path

from sudoku import InvalidPuzzle, Reader, Validator
from threeInARowBoard import Board, BoardError

SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
TITLES = ["Week 3", "Web", "B1", "# a note", "// x", "2018-03-30", "Énigme", "Grid 07", "```", ""]
SEPARATORS = ["", "", " ", " ", " ", ",", ",", ";", "\t", ", ", "  ", "|", "\u00a0"]
ENCODINGS = ["utf-8"] * 8 + ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
TYPOS = "BW-. ,;\t\n#|X01 9\u2014"
RECORDED = {"board": 2000, "sudoku": 400}  # how many seeds


def board_file(seed):
    """Return the bytes of a three-in-a-row file."""
    rng = random.Random(seed)
    size = rng.choice([2, 4, 4, 4, 6, 6, 6, 8, 5])
    share = rng.choice([0, 0.2, 0.5, 0.5, 0.8, 1])
    colors, empty = rng.choice(["BW", "BW", "bw"]), rng.choice(["-", "-", "-", ".", "_", " ", ""])
    rows = [
        [rng.choice(colors) if rng.random() < share else empty for _ in range(size)]
        for _ in range(size)
    ]
    size_line = rng.choice([str(size), f"{size}x{size}", f"{size};;;", "4"])
    return saved(rng, laid_out(rng, rows, size_line))


def sudoku_file(seed):
    """Return the bytes of a Sudoku file. One in three starts out in the lab's own format."""
    rng = random.Random(seed)
    share = rng.choice([0.15, 0.4, 0.4, 0.7, 1])
    is_plain = rng.random() < 1 / 3
    empty = "0" if is_plain else rng.choice(["0", "0", ".", ".", "_", "-", "x", " ", ""])
    values = [digit if rng.random() < share else empty for digit in SOLVED]
    if rng.random() < 0.2:
        values[rng.randrange(81)] = rng.choice(["10", "05", "5.0", "2018", "100", "9", "1", "-1"])
    rows = [values[start : start + 9] for start in range(0, 81, 9)]
    if is_plain:
        lines = [" ".join(row) for row in rows]
    else:
        lines = laid_out(rng, rng.choice([rows] * 9 + [[values]]), rng.choice(["9", "9 9", "9x9"]))
    return saved(rng, lines * rng.choice([1] * 9 + [2]))


def laid_out(rng, rows, size_line):
    """Return the lines of some rows, with any of a frame, margins, a size line and titles."""
    separator = rng.choice(SEPARATORS)
    lines = [separator.join(row) for row in rows]
    width = max(map(len, lines))
    if rng.random() < 0.2:
        side, corner, dash = rng.choice(["|+-", "||-", "|.-", "***", "###", "\u2551\u2554\u2550"])
        edge = corner + dash * width + corner
        lines = [edge, *(side + line + side for line in lines), edge]
    blanks = ["", " " * width, separator * (len(rows) - 1), "-" * len(rows), "=" * width]
    for place in (0, len(lines) + 1, rng.randrange(len(lines))):
        if rng.random() < 0.15:
            lines.insert(place, rng.choice(blanks))
    if rng.random() < 0.3:
        left, right = (rng.choice(["", separator, "  ", "\t"]) for _ in range(2))
        lines = [left + line + right for line in lines]
    if rng.random() < 0.4:
        lines.insert(0, size_line)
    for place in (0, 0, len(lines) + 2):
        if rng.random() < 0.2:
            lines.insert(place, rng.choice(TITLES))
    return lines


def saved(rng, lines):
    """Return the bytes of some lines, perhaps trimmed or with a typo."""
    if rng.random() < 0.1:
        lines = [line.rstrip() for line in lines]
    text = "\n".join(lines) + rng.choice(["\n", "\n", "\n", "", "\n\n"])
    while rng.random() < 0.2:
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(["", *TYPOS]) + text[place + rng.randrange(2) :]
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    return text.encode(rng.choice(ENCODINGS), "replace")


def read_board(path):
    return str(Board.fromFile(path))


def read_sudoku(path):
    return "".join(Validator().check(grid) for grid in Reader(path))


def readings(kind, folder):
    """Return, for each recorded seed, a checksum of what is read, or - if the file is refused."""
    make, read = {"board": (board_file, read_board), "sudoku": (sudoku_file, read_sudoku)}[kind]
    found = []
    for seed in range(RECORDED[kind]):
        path = folder / f"{kind}{seed}.txt"
        path.write_bytes(make(seed))
        try:
            puzzle = read(path)
        except (BoardError, InvalidPuzzle):
            puzzle = ""
        found.append(f"{zlib.crc32(puzzle.encode()) % 0x10000:04x}" if puzzle else "-")
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record = {kind: " ".join(readings(kind, Path(scratch))) for kind in RECORDED}
    print(json.dumps(record, indent=1))
