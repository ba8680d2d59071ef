"""Running a program on tiny puzzles, and seeing past a helper that keeps its search from going."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from labkit.released.search import feats
from labkit.released.search.inquiry import opposites
from labkit.released.search.roles import in_order_of_return
from labkit.running.runs import Runner
from labkit.running.sources import parse
from labkit.running.trace import Call, Place, Trace

PLACEMENTS = 200
UNDER_WAY = 4  # placements that stand at once
MOST_HANGS = 3
MOST_HELPERS = 6
VERDICTS = ("True", "False")


class Trials:
    """A program's runs on tiny puzzles. After a few hangs it is run no more."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._hangs = 0

    def run(
        self,
        rows: Sequence[str],
        placements: int = PLACEMENTS,
        calls: bool = False,
        force: Mapping[int, str] | None = None,
    ) -> Trace:
        """Return a trace, which has not begun if no more can be afforded."""
        if self._hangs >= MOST_HANGS:
            return Trace(list(rows), list(rows), empty=self.runner.lab.symbols[0])
        trace = self.runner.lab.trace(self.runner, rows, placements, calls, force)
        if ending := trace.ending:
            self._hangs += ending.kind in ("time", "memory", "output") and not ending.message
        return trace

    def turned_back(self, trace: Trace) -> Trace | None:
        """Return a run like this one, but where a helper objects from a few placements on.

        That shows how a search goes back, though its own helpers never give it cause.
        """
        late = [call for call in _helpers(trace) if call.first_step >= UNDER_WAY]
        for call in _one_of_each(late):
            for result in opposites(call.result):
                run = self.run(trace.start, force={call.number: result, ~call.number: result})
                if feats.retreat(run):
                    return run
        return None

    def with_a_stand_in(self, stuck: Trace) -> "tuple[Trials, bool] | None":
        """Return the trials of a copy in which a fixed verdict lets a stuck search get under way.

        The verdict stands in for one helper: where that crashes, or else always. Also returns
        whether the helper tests anything, which a stub does not.
        """
        crashed = [call for call in reversed(stuck.calls) if not call.result]
        for call in _one_of_each([*crashed, *_helpers(stuck)]):
            if call.parent is None or any(site.call is call for site in stuck.sites):
                continue
            for verdict in opposites(call.result) if call.result else VERDICTS:
                for runner, tests in self._variants(call, verdict):
                    other = Trials(runner)
                    other._hangs = self._hangs
                    if feats.depth(other.run(stuck.start, 8 * UNDER_WAY)) >= UNDER_WAY:
                        return other, tests
                    self._hangs = other._hangs
        return None

    def _variants(self, call: Call, verdict: str) -> Iterator[tuple[Runner, bool]]:
        submission, file = self.runner.submission, call.defined.file
        tree = parse(submission.files.get(file, b""), file)
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and _start(node, file) == call.defined:
                tests = any(isinstance(inner, ast.Compare | ast.If) for inner in ast.walk(node))
                standing_in = ast.parse(f"return {verdict}").body
                rescue = ast.ExceptHandler(ast.Name("Exception"), None, standing_in)
                node.body = standing_in if call.result else [ast.Try(node.body, [rescue], [], [])]
                files = submission.files | {file: ast.unparse(tree).encode()}
                yield self.runner.variant(replace(submission, files=files)), tests
                return


def _start(function: ast.FunctionDef, file: str) -> Place:
    return Place(file, min([function.lineno, *(node.lineno for node in function.decorator_list)]))


def _helpers(trace: Trace) -> list[Call]:
    """Return the calls that could have given a verdict, each before its caller."""
    return [call for call in in_order_of_return(trace) if call.parent and opposites(call.result)]


def _one_of_each(calls: list[Call]) -> list[Call]:
    """Return the first call of each function with each result."""
    first: dict[tuple[Place, str], Call] = {}
    for call in calls:
        first.setdefault((call.defined, call.result), call)
    return list(first.values())[:MOST_HELPERS]
