"""Saying what is wrong with a file, or a grid, that is far from the lab's format."""

import os


def file_fault(path: str | os.PathLike[str], max_bytes: int) -> str | None:
    """Return why a file cannot be read as a puzzle file, or None if it can."""
    if os.path.isdir(path):
        return f"{path} is a folder, not a file"
    if not os.path.isfile(path):
        return f"there is no file {path}"
    if os.path.getsize(path) > max_bytes:
        return f"{path} is over the limit of 64 MB"
    try:
        with open(path, "rb") as file:
            first_bytes = file.read(5)
    except OSError as error:
        return f"{path} cannot be read: {error.strerror}"
    if first_bytes == b"{\\rtf":  # as TextEdit and WordPad save a file
        return f"{path} is rich text; save it as plain text"
    return None


def width_fault(grid: str) -> str:
    """Return the message for a text in which not even one line has nine values."""
    first_line = grid.split("\n")[0]
    return (
        f"not a grid: a row has 9 values, but its first line has {len(first_line.split())}. "
        "Write 0 in each open cell, and nothing beside the rows"
    )


def height_fault(grid: str) -> str:
    """Return the message for a grid with too few rows or too many."""
    rows = len(grid.splitlines())
    message = f"found {rows} rows, but a puzzle has 9"
    has_empty_row = any(line.strip("0 ") == "" for line in grid.splitlines())
    if rows > 9 and has_empty_row:
        message += ". An empty row, or a line of nine dashes, counts as one"
    return message
