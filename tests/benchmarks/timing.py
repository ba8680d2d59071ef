"""What the benchmarks share. Importing this puts the kit and the tests' helpers on the path."""

import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests" / "kit")]


def seconds(work, *arguments):
    """Return how long a call takes."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def best_of(rounds, *measures):
    """Return each measure's least value. They take turns, so that a slow spell hits them alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(values) for values in zip(*taken, strict=True)]
