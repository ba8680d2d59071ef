"""How often a finding names the faulty function first, and how long feedback is.

python tests/benchmarks/findings.py [FOLDER] [--lab LAB] [--planted N] [--seed S] [--show]

FOLDER holds a folder for each solver, and labels.tsv. Without --planted its wrong solvers are
measured. With it, one small change is planted N times in each of its right solvers.
"""

import argparse
import ast
import copy
import random
import re
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from checking import labelled
from labkit.checks.cases import make_case_set
from labkit.checks.report import Places, feedback
from labkit.course.table import read_table
from labkit.gradebook.worker import Checkers
from labkit.released.search.diagnose import source_at
from labkit.running.locating import load_submission

PYTEST_LINES = 3  # the dots, the rule and the count, around the feedback
NEIGHBORS = {
    ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.And: ast.Or, ast.Or: ast.And,
    ast.Add: ast.Sub, ast.Sub: ast.Add,
}  # fmt: skip
TWINS = ["BLUE WHITE", "getRow getColumn", "r c", "row col", "row column", "i j", "x y", "any all"]
TWIN = {a: b for pair in TWINS for a, b in (pair.split(), pair.split()[::-1])}


def changes(node):
    """Yield each node that this one could be mistyped as."""
    match node:
        case ast.Compare(ops=[op, *rest]) if type(op) in NEIGHBORS:
            yield ast.Compare(node.left, [NEIGHBORS[type(op)](), *rest], node.comparators)
        case ast.BoolOp(op=op):
            yield ast.BoolOp(NEIGHBORS[type(op)](), node.values)
            yield from node.values
        case ast.BinOp(op=op) if type(op) in NEIGHBORS:
            yield from (ast.BinOp(node.left, NEIGHBORS[type(op)](), node.right), node.left)
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in TWIN:
            yield ast.Name(TWIN[name], ast.Load())
        case ast.Attribute(attr="size"):
            yield from (ast.Constant(6), ast.BinOp(node, ast.Sub(), ast.Constant(1)))
        case ast.Attribute(attr=name) if name in TWIN:
            yield ast.Attribute(node.value, TWIN[name], node.ctx)
        case ast.Return(value=value) if value:
            yield ast.Expr(value)
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.If(orelse=[]):
            yield ast.Pass()


def planted(submission, rng):
    """Return the submission with one change in a function, and the function and line of it."""
    while True:
        file = rng.choice([name for name in submission.files if name.endswith(".py")])
        tree = ast.parse(submission.files[file])
        before = ast.unparse(tree).split("\n")
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        choices = [(n, new) for f in functions for n in ast.walk(f) for new in changes(n)]
        if not choices:
            continue
        old, new = rng.choice(choices)
        names = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)}
        if isinstance(new, ast.Name) and new.id not in {*names, "any", "all"}:
            continue
        after = ast.unparse(copy.deepcopy(tree, {id(old): new})).split("\n")
        pairs = enumerate(zip(before, after, strict=False), start=1)
        if line := next((number for number, (a, b) in pairs if a != b), 0):
            changed = replace(
                submission, files=submission.files | {file: "\n".join(after).encode()}
            )
            what = f"{file}:{line}: {before[line - 1].strip()}  ->  {after[line - 1].strip()}"
            return changed, {source_at(changed, file, line)[0]}, what


def samples(arguments):
    """Yield each submission's name, itself, its faulty functions (None if right) and its fault."""
    rng = random.Random(arguments.seed)
    for name, sample in labelled(arguments.folder.resolve()).items():
        if arguments.only and name not in arguments.only:
            continue
        submission = load_submission(arguments.lab, sample.folder)
        if sample.is_right:
            for _ in range(arguments.planted):
                yield name, *planted(submission, rng)
        if not arguments.planted:
            yield name, submission, None if sample.is_right else sample.functions, sample.fault


def _fails_a_search_check(result):
    """Return whether the search is at fault: for Sudoku, the other checks are not of it."""
    failed = {outcome.check for outcome in result.outcomes if outcome.failure}
    return bool(
        failed & {"solves", "searches", "no_solution"} if result.lab == "sudoku" else failed
    )


def main(arguments, scratch):
    table = replace(read_table(arguments.lab), partial_credit=False)
    (scratch / "cases.json").write_text(
        make_case_set(arguments.lab, "1").to_json(), encoding="utf-8"
    )
    todo = list(samples(arguments))
    checkers = Checkers(arguments.lab, table, scratch / "cases.json")
    with closing(checkers), ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda sample: checkers.grade(sample[1]), todo))
    first = among_three = accused = 0
    lengths = []
    for (name, submission, functions, fault), result in zip(todo, results, strict=True):
        text = feedback(result, table, Places("feedback/"))
        if functions is None:
            if result.findings or result.score(table) < table.total:
                accused += 1
                print(f"==== ACCUSED {name}\n{text}")
            elif result.flags:
                print(f"==== {name}: {result.flags}")
        elif result.status == "graded" and _fails_a_search_check(result):
            places = result.findings[0].places if result.findings else []
            named = [source_at(submission, *place)[0] for place in places]
            hit = bool(functions & set(named[:1]))
            first += hit
            among_three += bool(functions & set(list(dict.fromkeys(named))[:3]))
            lengths.append(text.count("\n") + 1 + PYTEST_LINES)
            if arguments.show:
                told = re.split(r"(?m)^(?:PASS|FAIL|----)", text)[0]
                print(f"==== {'hit' if hit else 'MISS'} {name} {functions}: {fault}\n{told}")
    print(f"{len(lengths)} solvers load, and fail a check. The faulty function is named first for")
    print(f"{first}, and among the first three for {among_three}. Right ones accused: {accused}.")
    print(f"Lines of output: median {statistics.median(lengths):g}, most {max(lengths)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    own = Path(__file__).parents[1] / "kit" / "solvers"
    parser.add_argument("folder", nargs="?", type=Path, default=own)
    parser.add_argument("--lab", default="three-in-a-row")
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--planted", type=int, default=0, metavar="N")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--show", action="store_true", help="print what each solver is told")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
