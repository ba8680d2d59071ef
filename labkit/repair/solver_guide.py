"""The guide to any lab in which students complete one function, made from its rules and cases."""

import ast
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from labkit.case import Case
from labkit.checks.grading import Grading
from labkit.diagnosis.judgment import Judgment
from labkit.lab import Lab
from labkit.repair.guide import Guide, Probe, Seen, Verdict
from labkit.repair.slips import ARGUMENT, CALL, QUOTED, SURE, leftovers, renaming
from labkit.repair.source import Patch, Rewrite, Source, parameters, unique
from labkit.running.messages import Job
from labkit.running.outline import called_name
from labkit.running.process import Transcript
from labkit.running.trace import MAX_STEPS, read_traces

LEEWAY = 4  # times the placements of a plain solver
UNKNOWN_PLACEMENTS = 800  # for a puzzle that comes with no count of them
MOST_PLACEMENTS = 2000  # of a case that is small enough for a probe
ESSENTIAL_CASES = 3


class SolverGuide(Guide):
    """A lab that knows better puzzles or more twins extends this, in its subpackage `repair`."""

    def __init__(self, lab: Lab, given: Sequence[Source] = ()) -> None:
        """`given` are the lab's own files that a program may import."""
        self._lab = lab
        empty, symbols = lab.symbols[0], list(lab.symbols[1:])
        named = {symbol: name for source in given for symbol, name in _constants(source)}
        self._values = {name: symbol for symbol, name in named.items()}
        self.modules = tuple(source.name.removesuffix(".py") for source in given)
        self.names = tuple(unique(name for source in given for name in _public_names(source)))
        self.empties = tuple(filter(None, [named.get(empty), f'"{empty}"']))
        self.twins = ()
        if len(symbols) == 2:
            one, other = symbols
            self.twins = tuple((one * length, other * length) for length in (1, 2, 3))
            if one in named and other in named:
                self.twins += ((named[one], named[other]),)
        by_size = ("{0}.size", "{0}.size // 2", "{0}.size ** 2") if "size" in self.names else ()
        self.sizes = (*by_size, "len({0})", "len({0}) // 2")

    def probes(self, grading: Grading) -> list[Probe]:
        cases: list[Case] = []
        for group in grading.cases.groups.values():
            small = [case for case in group if case.placements <= MOST_PLACEMENTS]
            cases += [case for case in sorted(small, key=_size)[:2] if case not in cases]
        cases.sort(key=_size)
        essential = [case for case in cases if case.solvable][:ESSENTIAL_CASES]
        return [
            self.loading(grading),
            *(self.probe(grading, [case], essential=True) for case in essential),
            *self.findings(grading),
            *(self.probe(grading, [case]) for case in cases if case not in essential),
            self.probe(grading, [*essential, *essential[:1]]),
        ]

    def loading(self, grading: Grading) -> Probe:
        """Return the probe that a program passes if it gets as far as its first puzzle."""
        cases = [case for group in grading.cases.groups.values() for case in group]
        job = self._job([min(cases, key=_size)], placements=0)  # it need go no further

        def judge(run: Transcript) -> Verdict:
            (trace,) = read_traces(job["puzzles"], self._lab.symbols, run.events, run.ending, "")
            return Verdict(trace.began)

        return Probe(job, judge, ticks=50_000, essential=True)

    def findings(self, grading: Grading) -> Iterator[Probe]:
        """Yield a probe for each finding: the right answer to its puzzle, without its violation."""
        for finding in grading.result.findings:
            if finding.rows and grading.cases.answer(finding.rows):
                yield self.probe(grading, [Case(finding.rows, True)], finding=finding.id)

    def probe(
        self,
        grading: Grading,
        cases: Sequence[Case],
        essential: bool = False,
        exact: bool = False,
        leeway: float = LEEWAY,
        finding: str = "",
    ) -> Probe:
        """Return the probe in which one import of the program answers these, one after another.

        With `exact`, it must return a bool, and leave a puzzle that has no solution as it was.
        """
        allowed = [int(leeway * self._placements(case)) + 8 for case in cases]
        job = self._job(cases, max(allowed, default=0))
        diagnoser = self._lab.diagnoser(grading.runner)

        def is_right(judgment: Judgment, most: int) -> bool:
            trace = judgment.trace
            if trace.placements > most or not judgment.is_right:
                return False
            if finding and judgment.violation(finding):
                return False
            is_as_it_was = trace.answer == "False" and trace.rows == trace.start
            return not exact or trace.answer == "True" or is_as_it_was

        def judge(run: Transcript) -> Verdict:
            traces = read_traces(job["puzzles"], self._lab.symbols, run.events, run.ending, "")
            for case, trace, most in zip(cases, traces, allowed, strict=False):
                if not is_right(diagnoser.judge(trace, solvable=case.solvable), most):
                    return Verdict(False)
            return Verdict(True)

        ticks = sum(len(case.rows) ** 2 * (100 + 8 * self._placements(case)) for case in cases)
        return Probe(job, judge, ticks, essential, shows_a_finding=bool(finding))

    def slips(self, source: Source, seen: list[Seen]) -> Iterator[Rewrite]:
        if any(run.ending and run.ending.error == "BoardError" for run in seen):
            yield from self._unquoted(source)
        if any(run.ending and run.ending.error == "TypeError" for run in seen):
            yield from self._emptied(source)
        ending = next((run.ending for run in seen[:2] if run.ending and not run.passed), None)
        if ending is None:
            return
        functions = [node for node in source.tree.body if isinstance(node, ast.FunctionDef)]
        entries = [node for node in functions if node.name == self._lab.function]
        if ending.kind == "missing":
            yield from self._other_names(source, functions)
            yield from self._out_of_its_class(source)
        elif not seen[0].passed:
            yield from leftovers(source, seen[0].outermost(source), SURE)
        elif entries and ending.error == "NotImplementedError":
            yield from _work_beside(source, entries[-1], functions)
        elif entries and ending.error == "TypeError" and not ending.file:
            yield from _more_parameters(source, entries[-1])

    def _unquoted(self, source: Source) -> Iterator[Rewrite]:
        """Yield a file with a symbol in the place of each text that spells that symbol's name."""
        texts = [node for node in source.nodes if isinstance(node, ast.Constant)]
        names = [node for node in texts if node.value in self._values]
        patches = (source.put(node, f'"{self._values[str(node.value)]}"') for node in names)
        if names:
            yield source.rewrite(names[0], QUOTED, SURE, *patches)

    def _emptied(self, source: Source) -> Iterator[Rewrite]:
        """Yield a file whose writes to a cell are given the empty symbol, where they had none."""
        writes = [node for node in source.nodes if called_name(node) == "setCell"]
        short = [one for one in writes if isinstance(one, ast.Call) and len(one.args) == 2]
        short = [one for one in short if not isinstance(one.args[0], ast.Starred)]
        ends = [source.span(call.args[-1])[1] for call in short if not call.keywords]
        for empty in self.empties if ends else ():
            patches = (Patch(end, end, f", {empty}") for end in ends)
            yield source.rewrite(short[0], ARGUMENT, SURE, *patches)

    def _other_names(self, source: Source, functions: list[ast.FunctionDef]) -> Iterator[Rewrite]:
        """Yield each function under the name that the lab asks for."""
        wanted = self._lab.function
        for function in functions:
            is_close = SequenceMatcher(None, function.name.lower(), wanted.lower()).ratio() > 0.8
            yield renaming(source, function.name, wanted, SURE if is_close else 2)

    def _out_of_its_class(self, source: Source) -> Iterator[Rewrite]:
        """Yield the lab's function made out of a method of that name."""
        wanted, end = self._lab.function, len(source.text)
        for owner in (node for node in source.tree.body if isinstance(node, ast.ClassDef)):
            for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
                if method.name == wanted:
                    of = f"{owner.name}()" if len(method.args.args) > 1 else owner.name
                    patch = Patch(end, end, f"\n{wanted} = {of}.{wanted}\n")
                    yield Rewrite(CALL, SURE, source.name, (patch,))

    def _placements(self, case: Case) -> int:
        is_full = self._lab.symbols[0] not in "".join(case.rows)
        return case.placements or (0 if is_full else UNKNOWN_PLACEMENTS)

    def _job(self, cases: Sequence[Case], placements: int) -> Job:
        return {
            "puzzles": [case.rows for case in cases],
            "fresh": False,
            "symbols": self._lab.symbols,
            "placements": placements,
            "steps": MAX_STEPS,
            "force": {},
            "calls": 0,
            "shallow": True,
        }


def _size(case: Case) -> tuple[int, int]:
    return len(case.rows), case.placements


def _work_beside(
    source: Source, entry: ast.FunctionDef, functions: list[ast.FunctionDef]
) -> Iterator[Rewrite]:
    """Yield the starter's function calling another, where the work was written beside it."""
    called = set(map(called_name, source.nodes))
    for function in functions:
        if function.name != entry.name and len(parameters(function)) == 1:
            call = f"return {function.name}({', '.join(parameters(entry))})"
            rarity = 3 if function.name in called else 2
            yield source.rewrite(entry, CALL, rarity, source.put(entry.body[-1], call))


def _more_parameters(source: Source, entry: ast.FunctionDef) -> Iterator[Rewrite]:
    """Yield the function with a default for each parameter that the lab does not give it."""
    required = entry.args.args[: len(entry.args.args) - len(entry.args.defaults)]
    ends = [source.span(argument)[1] for argument in required[1:]]
    yield source.rewrite(entry, CALL, 2, *(Patch(end, end, "=0") for end in ends))


def _constants(source: Source) -> Iterator[tuple[str, str]]:
    """Yield each text that a file gives a name to, and that name."""
    for node in source.tree.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=str(text))):
                yield text, name
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.Constant(value=str(text))):
                yield text, name


def _public_names(source: Source) -> Iterator[str]:
    """Yield a file's constants, classes, functions, methods and attributes."""
    names = [name for _, name in _constants(source)]
    for node in source.nodes:
        match node:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                names.append(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                names.append(name)
    yield from (name for name in names if not name.startswith("_"))
