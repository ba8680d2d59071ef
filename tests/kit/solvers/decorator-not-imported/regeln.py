"""The two rules of the puzzle."""

from collections import Counter

from threeInARowBoard import BLUE, EMPTY, WHITE


def viable(line: str) -> bool:
    counts = Counter(line)
    if max(counts[BLUE], counts[WHITE]) > len(line) // 2:
        return False
    return not any(a == b == c != EMPTY for a, b, c in zip(line, line[1:], line[2:]))
