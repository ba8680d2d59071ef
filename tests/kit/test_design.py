"""What is read from a Sudoku program's syntax: containers, classes and comments."""

import ast

import pytest

from labkit.labs.sudoku.container_cost import ELSEWHERE, ONLY_A_LIST, gravest, uses_that_run
from labkit.labs.sudoku.containers import Way, container_uses
from labkit.labs.sudoku.design import OUTSIDE, Design
from labkit.running.submission import Submission
from support import ROOT

OWN_LIST = "class Chain:\n    def append(self, item): ...\n"


def test_our_answer_keeps_the_strict_rule():
    trees = {path.name: ast.parse(path.read_bytes()) for path in ROOT.glob("sudoku/*.py")}
    assert len(trees) > 8
    assert container_uses(trees, strict=True) == []


@pytest.mark.parametrize(
    ("code", "allowed_strictly", "allowed_to_students"),
    [
        ("a, b = b, a", True, True),
        ("for word in line.split(): pass", True, True),
        ("try: pass\nexcept (A, B): pass", True, True),
        ("def f(): return 1, 2", True, True),
        ("__all__ = ['a']\n__slots__ = ('b',)", True, True),
        ("p.add_argument('-s', choices=['a', 'b'])", True, True),
        ("n = len(set(digits)) + max([1, 2])", True, True),
        ("ok = answer in {'y', 'yes'}", True, True),
        ("text = ' '.join([str(d) for d in row]) + '%d %d' % (1, 2)", True, True),
        ("def f(x: Callable[[int], tuple[int, int]]) -> list[int]: ...", True, True),
        ("from collections.abc import Iterator", True, True),
        ("def set(x): ...\na = set(1)", True, True),
        (OWN_LIST + "c = Chain()\nc.append(1)", True, True),
        ("a = [0] * 81", False, True),
        ("a = [[0] * 9 for _ in range(9)]\na[0][0] += 1", False, True),
        ("a, b = [0], [1]", False, True),
        ("a, *rest = text", False, True),
        ("self.words = line.split()", False, True),
        ("self.place = (1, 2)", False, True),
        ("def f(self, *items): self.items = items", False, True),
        ("def f(): return sorted(x)", False, True),
        ("keep(bytearray(9))", False, True),
        ("import array", False, True),
        ("self.rows = []\nboard.rows = [0] * 9", False, True),
        (OWN_LIST + "a = text.split()\na = Chain()\na.append(1)", False, True),
        (OWN_LIST + "def fill(b): b.append(1)\na = []\nfill(a)", False, False),
        ("a = []\na.append(1)", False, False),
        (OWN_LIST + "def f():\n    a = []\n    a.append(1)", False, False),
        (OWN_LIST + "a = [[] for _ in range(9)]\na[0].append(1)", False, False),
        ("a = [1]\na += [2]", False, False),
        ("a = [1]\na = a + [2]", False, False),
        ("a = [1]\na = [*a, 2]", False, False),
        ("a = [1]\ndel a[0]", False, False),
        ("a[r] = a[r][:c] + (d,) + a[r][c + 1 :]", False, True),
        ("a[r] = a[r][:c] + [d] + a[r][c:]", False, False),
        ("class Chain: ...\nc = Chain()\nc.append(1)", True, True),
        ("for d in sorted(set(digits) - set(row)): pass", False, False),
        ("n = len(set(row).union(column))", False, False),
        ("a = {}", False, False),
        ("a = set(range(9)) - used", False, False),
        ("def f(): return {x for x in y}", False, False),
        ("a = [set() for _ in range(9)]", False, False),
        ("from collections import deque", False, False),
        ("import heapq as h", False, False),
        ("@functools.lru_cache(None)\ndef f(): ...", False, False),
        ("class Cells(list): ...", False, False),
        ("a: int = field(default_factory=dict)", False, False),
    ],
)
def test_the_container_rule(code, allowed_strictly, allowed_to_students):
    trees = {"main.py": ast.parse(code)}
    allowed = [not container_uses(trees, strict) for strict in (True, False)]
    assert allowed == [allowed_strictly, allowed_to_students]


@pytest.mark.parametrize("terms", [340, 700])
def test_a_long_sum_is_read(terms):
    total = " + ".join(["x"] * terms)
    source = f"def f(x):\n    x = {total}\n    y = [x] + {total}\n    return x\nf(1)\n"
    design = Design(Submission({"main.py": source.encode()}, "main.py"))
    assert design.statements() == {OUTSIDE: 5}
    assert [use.line for use in container_uses(design.trees, strict=True)] == [3]
    assert container_uses(design.trees, strict=False) == []


@pytest.mark.parametrize(
    ("code", "way", "container", "cost"),
    [
        ("a = [1]\na.append(1)", Way.RESIZES, "list", ONLY_A_LIST),
        ("a = []", Way.STARTS_EMPTY, "list", ONLY_A_LIST),
        ("class Cells(list): ...", Way.EXTENDS, "list", ONLY_A_LIST),
        ("a = {1}", Way.KEEPS, "set", ELSEWHERE),
        ("import heapq", Way.IMPORTS, "heapq", ELSEWHERE),
    ],
)
def test_a_use_knows_its_kind_and_costs_by_it(code, way, container, cost):
    design = Design(Submission({"main.py": code.encode()}, "main.py"))
    (use,) = uses_that_run(design, strict=False)
    assert (use.way, use.container, gravest(design, [use])) == (way, container, cost)


def test_only_working_classes_in_imported_modules_count():
    main = b"""
import parts
class Bad(ValueError):
    def hint(self): return str(self) + "!"
'A link.'
class Node:
    def __init__(self, item): self.item = item
    def get(self): return self.item
"""
    parts = b"class Worker:\n    # Doubles.\n    def work(self, n):\n        return 2 * n\n"
    files = {"main.py": main, "parts.py": parts, "unused.py": parts.replace(b"Worker", b"Idler")}
    design = Design(Submission(files, "main.py"))
    assert design.statements() == {OUTSIDE: 8, "Worker": 3}
    assert design.commented()["work (parts.py:3)"]
    assert design.commented()["Node (main.py:6)"]
    assert not design.commented()["hint (main.py:4)"]
