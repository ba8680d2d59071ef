"""One student's quiz. Every answer is read from a run of their program."""

import ast
import random
from collections.abc import Iterator
from dataclasses import replace

from labkit.chance import shuffled
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.rules import Rules
from labkit.diagnosis.tree import SearchTree
from labkit.lab import Lab
from labkit.quiz import puzzles, questions
from labkit.quiz.questions import Question, Quiz
from labkit.running.runs import Runner
from labkit.running.sources import as_utf8, imported_files, parse
from labkit.running.submission import Submission
from labkit.running.trace import Place, Trace
from labkit.text import counted

EMPTY_CELLS = (6, 6, 7, 7, 8, 8, 10, 10)  # of the puzzles that are tried in turn
MOST_WRITES = 300
MOST_LINES_TRIED = 6
MOST_RUNAWAYS = 2  # runs without a line that do not end by themselves, each of which takes seconds
SHORT_RUN = 20  # placements
WHO = "your program"


class CannotAsk(Exception):
    """The program's runs give no fair questions. The message says why."""


def own_quiz(lab: Lab, runner: Runner, rng: random.Random) -> tuple[Quiz, set[Place]]:
    """Return questions on a program, and the functions that they involve. Raises CannotAsk."""
    diagnoser, code = lab.diagnoser(runner), runner.submission
    trace, tree = _clearest_run(lab, diagnoser, rng)
    calls = questions.calls_of_the_search(tree)
    if _may_vary(code, {Place(c.defined.file, line) for c in calls for line in c.lines}):
        raise CannotAsk("it uses chance, or the order of a set, so its runs may differ")
    if _outcome(diagnoser.record(runner, trace.start, True, MOST_WRITES)) != _outcome(trace):
        raise CannotAsk("two runs on one puzzle differed")
    asked = [
        questions.placements(tree, WHO),
        questions.helper_call(tree, code, rng),
        questions.going_back(tree, WHO, code),
        _without_a_line(diagnoser, trace, tree, rng),
    ]
    found = list(filter(None, asked))
    if len(found) < 2:
        raise CannotAsk("its runs gave too little to ask about")
    if len(found) < 3:
        found.append(_SHOW_THE_LINES)
    return Quiz("".join(trace.start), found), {call.defined for call in calls}


def general_quiz(lab: Lab, rng: random.Random, reason: str) -> Quiz:
    """Return questions on the lab's own search, for a program that gives none."""
    who = "the search described above"
    trees = puzzles.searches(lab, rng, EMPTY_CELLS[0], lab.symbols[1:])
    tree = next(tree for tree in trees if questions.placements(tree, who))
    asked = [questions.placements(tree, who), questions.going_back(tree, who), _SHOW_THE_LINES]
    note = f"These are the general questions, since the program could not be traced: {reason}."
    return Quiz("".join(tree.trace.start), list(filter(None, asked)), note)


_SHOW_THE_LINES = Question(
    "Which lines of your program place a value, test it and take it back? If one is missing, "
    "say where it belongs.",
    "No run answers this. Judge it from the code.",
)


def _clearest_run(lab: Lab, diagnoser: Diagnoser, rng: random.Random) -> tuple[Trace, SearchTree]:
    """Return a short run that meets a dead end, or else the nearest to that."""
    runs = []
    reason = "it made no placement that could be seen"
    for number, empty in enumerate(EMPTY_CELLS):
        order = lab.symbols[:0:-1] if number % 2 else lab.symbols[1:]
        rows = next(puzzles.searches(lab, rng, empty, order)).trace.start
        trace = diagnoser.record(diagnoser.runner, rows, True, MOST_WRITES)
        if trace.elsewhere:
            raise CannotAsk("it searches on another board than the one that it is given")
        if trace.ending and trace.ending.kind not in ("error", "steps"):
            raise CannotAsk(f"it {diagnoser.runner.what_happened(trace.ending)}")
        if trace.ending and not trace.writes:
            reason = f"it {diagnoser.runner.what_happened(trace.ending)}".rstrip(".")
        tree = diagnoser.judge(trace).tree
        if questions.placements(tree, WHO):
            runs.append((trace, tree))
            if all(_merit(tree)):
                break
    if not runs:
        raise CannotAsk(reason)
    return max(runs, key=lambda run: _merit(run[1]))


def _merit(tree: SearchTree) -> tuple[bool, bool]:
    node = questions.first_taken_back(tree)
    return node is not None, node is not None and node.is_built_on


def _outcome(trace: Trace) -> tuple[object, ...]:
    return trace.writes, trace.answer, [(str(call), call.result) for call in trace.calls]


def _may_vary(code: Submission, ran: set[Place]) -> bool:
    """Return whether the search uses `random`, or loops over a set. Our runs fix both."""
    for name, tree in _trees(code).items():
        varying = {"random", "secrets"}
        sets = {"set", "frozenset"}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module in varying:
                varying |= {alias.asname or alias.name for alias in node.names}
            elif isinstance(node, ast.alias) and node.name in varying:
                varying.add(node.asname or node.name)
            elif isinstance(node, ast.Assign) and _is_a_set(node.value, sets):
                sets |= {target.id for target in node.targets if isinstance(target, ast.Name)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Name | ast.For) and Place(name, node.lineno) in ran:
                if isinstance(node, ast.Name) and node.id in varying:
                    return True
                if isinstance(node, ast.For) and _is_a_set(node.iter, sets):
                    return True
    return False


def _is_a_set(node: ast.expr, names: set[str]) -> bool:
    match node:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            return name in names
        case ast.BinOp(left=left):
            return _is_a_set(left, names)
    return isinstance(node, ast.Set | ast.SetComp)


def _trees(code: Submission) -> dict[str, ast.Module]:
    trees = {}
    for name, data in imported_files(code.entry, code.files.get).items():
        try:
            trees[name] = parse(data, name)
        except SyntaxError:  # then it never ran
            continue
    return trees


def _without_a_line(
    diagnoser: Diagnoser, trace: Trace, tree: SearchTree, rng: random.Random
) -> Question | None:
    """Ask what the program does without one of its lines. A crash or a long run comes last."""
    runner, code = diagnoser.runner, diagnoser.runner.submission
    as_it_is = _ending(runner, trace, tree.rules)
    if not as_it_is:
        return None
    lines = shuffled(_lines_with_an_effect(code, tree), rng)
    lines.sort(key=lambda line: _returns_data(line[1]))
    question, runaways = None, 0
    for place, statement in lines[:MOST_LINES_TRIED]:
        variant = runner.variant(_with_pass(code, place.file, statement), seconds=1)
        changed = diagnoser.record(variant, trace.start, False, MOST_WRITES)
        ending = _ending(runner, changed, tree.rules)
        is_good = not changed.ending and changed.placements <= SHORT_RUN
        if ending not in ("", as_it_is) and (is_good or question is None):
            question = Question(
                f"Suppose that line {questions.line_name(code, place)} is replaced by pass. "
                "How does your program then end on this puzzle, and why?",
                f"Without \u201c{code.line(*place)}\u201d, it {ending}{_after(changed)}. "
                f"With that line, it {as_it_is}.",
            )
            if is_good:
                break
        if changed.ending and (changed.ending.is_too_deep or not changed.ending.error):
            runaways += 1
        if runaways >= MOST_RUNAWAYS:
            break
    return question


def _lines_with_an_effect(code: Submission, tree: SearchTree) -> Iterator[tuple[Place, ast.stmt]]:
    """Yield those that the search ran, and that hold one whole statement."""
    calls = questions.calls_of_the_search(tree)
    ran = {Place(call.defined.file, line) for call in calls for line in call.lines}
    ran -= set(questions.undoing_lines(tree))  # which answer another question
    for name, module in _trees(code).items():
        lines = as_utf8(code.files[name]).split(b"\n")
        for node in ast.walk(module):
            if not (isinstance(node, ast.stmt) and _has_an_effect(node)):
                continue
            place = Place(name, node.lineno)
            starts_the_line = not lines[node.lineno - 1][: node.col_offset].strip()
            if place in ran and node.end_lineno == node.lineno and starts_the_line:
                yield place, node


def _with_pass(code: Submission, file: str, statement: ast.stmt) -> Submission:
    lines, index = as_utf8(code.files[file]).split(b"\n"), statement.lineno - 1
    lines[index] = lines[index][: statement.col_offset] + b"pass"
    return replace(code, files=code.files | {file: b"\n".join(lines)})


def _returns_data(node: ast.stmt) -> bool:
    """Return whether it is a line without which its caller is likely just to crash."""
    return isinstance(node, ast.Return) and not isinstance(node.value, ast.Constant)


def _has_an_effect(node: ast.stmt) -> bool:
    """Return False for a line that only defines a name, without which there is a mere crash."""
    if isinstance(node, ast.Assign):
        is_a_flag = isinstance(node.value, ast.Constant)
        return is_a_flag or isinstance(node.targets[0], ast.Subscript | ast.Attribute)
    return isinstance(node, ast.Expr | ast.Return | ast.AugAssign | ast.Continue | ast.Break)


def _ending(runner: Runner, trace: Trace, rules: Rules) -> str:
    """Return how a run ended, to follow "it", or "" if a limit cut it short."""
    if trace.ending and trace.ending.kind == "error":
        where = questions.line_name(runner.submission, trace.ending.place)
        crash = f"crashes with {trace.ending.error}"
        return f"{crash} on line {where}" if trace.ending.is_placed else crash
    if trace.ending:
        return "never ends" if trace.ending.is_endless else ""
    if not trace.truthy:
        return "ends without reporting a solution"
    if faults := rules.faults("".join(trace.rows)):
        return f"reports a solution in which {faults[0]}"
    return "solves the puzzle"


def _after(trace: Trace) -> str:
    """Return how far a run had come, where that was seen."""
    return f", after {counted(trace.placements, 'placement')}" if trace.writes else ""
