"""Which cells of the puzzle a run's values were read from, however the program keeps its grid."""

import ast
from functools import cache

from labkit.diagnosis.causes.dataflow import MOST_INPUTS, Dataflow
from labkit.diagnosis.causes.syntax import function_name, method_name
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Trace

Cells = tuple[int, ...]


class Reads:
    """A *read* is a value that is one cell of the grid, or a line or a row of its cells."""

    def __init__(self, trace: Trace, flow: Dataflow) -> None:
        self._flow = flow
        self._size = len(trace.start)
        self._cell_at: dict[object, int] = {}  # by location
        self._held_by: dict[int, dict[int, None]] = {}  # by the identity of a list: its cells
        for grid in trace.stored.values():
            for cell, stored in enumerate(grid):
                self._cell_at.setdefault((stored.holder, stored.key), cell)
                if stored.key.isdigit():
                    self._held_by.setdefault(stored.holder, {})[cell] = None
        self._holders = {stored.holder for grid in trace.stored.values() for stored in grid}
        self._behind: dict[Value, frozenset[int]] = {}
        self.cells = cache(self._cells)

    def cell_set_by(self, statement: Value) -> int | None:
        """Return the cell that a statement stored into, if any."""
        cells = (self._cell_at.get(location) for location in self._flow.locations_set(statement))
        return next((cell for cell in cells if cell is not None), None)

    def holds_a_cell(self, identity: int) -> bool:
        """Return whether an object is where cells are kept."""
        return identity in self._holders

    def behind(self, value: Value) -> frozenset[int]:
        """Return the cells that a value was worked out from."""
        waiting = [value]
        while waiting:
            one = waiting[-1]
            if one not in self._behind:
                sources = self._sources(one)
                sources = [source for source in sources if source.number < one.number]
                if unknown := [source for source in sources if source not in self._behind]:
                    waiting += unknown
                    continue
                behind = [self._behind[source] for source in sources]
                self._behind[one] = frozenset(self.cells(one)).union(*behind)
            waiting.pop()
        return self._behind[value]

    def nearest(self, value: Value) -> list[Value]:
        """Return the reads that a value was worked out from, the nearest first."""
        found, waiting = [], [value]
        for one in waiting:
            if self.cells(one):
                found.append(one)
            else:
                sources = (source for source in self._sources(one) if self.behind(source))
                waiting += [source for source in sources if source not in waiting[-100:]]
            if len(waiting) > MOST_INPUTS:
                break
        return found

    def _sources(self, value: Value) -> list[Value]:
        """Return what a value was worked out from, but never go behind the grid itself."""
        is_of_the_grid = self.cells(value) or value.seen.identity in self._held_by
        return [] if is_of_the_grid else self._flow.sources(value)

    def is_of_a_copy(self, read: Value) -> bool:
        """Return whether a read took its cell from a line that had been read before."""
        is_of_the_grid = read.seen.reads or self._flow.location(read) in self._cell_at
        return not (is_of_the_grid or read.callee) and len(self.cells(read)) == 1

    def is_direct(self, value: Value) -> bool:
        """Return whether a value is a read, and not one that a getter makes for its caller."""
        is_returned = value.whole is not None and isinstance(value.whole.node, ast.Return)
        site = self._flow.site(value.call) if is_returned else None
        return bool(self.cells(value)) and not (site and self.cells(site))

    def _cells(self, value: Value) -> Cells:
        """Return the cells that a value is, in their order, or () if it is no read."""
        node, flow = value.node, self._flow
        if value.seen.reads:
            return tuple(cell for cell in range(self._size**2) if value.seen.reads >> cell & 1)
        if (cell := self._cell_at.get(flow.location(value))) is not None:
            return (cell,)
        if value.callee and (result := flow.result(value.callee)):  # a getter
            returned = flow.copied_from(result) or result
            return self.cells(returned) if value.text == returned.text else ()
        if isinstance(node, ast.Subscript) and (line := value.part(node.value)):
            return self._picked(self._line(line), value, node.slice)
        if flow.syntax.is_loop_target(node) and not flow.copied_from(value):
            return self._turn(value)
        held = self._held_by.get(value.seen.identity, {})
        return tuple(held) if self._is_used_whole(value, len(held) > self._size) else ()

    def _is_used_whole(self, value: Value, is_the_grid: bool) -> bool:
        """Return whether a list is searched or joined by Python itself, as in `digit in row`."""
        whole = value.whole
        if whole is None or whole.callee or function_name(whole.node) in ("len", "enumerate"):
            return False
        if is_the_grid:  # which any other call only copies or prints
            return isinstance(whole.node, ast.Compare) or method_name(whole.node) in (
                "index",
                "count",
            )
        return isinstance(whole.node, ast.Compare | ast.Call | ast.BinOp)

    def _line(self, value: Value) -> Cells:
        """Return the cells of a list or a text that holds several."""
        if value.seen.kind == "str" and len(value.seen.symbols) == self._size**2:
            return tuple(range(self._size**2))
        return tuple(self._held_by.get(value.seen.identity, ())) or self.cells(
            self._flow.origin(value)
        )

    def _picked(self, line: Cells, value: Value, index: ast.AST) -> Cells:
        """Return the cells of a line that an index or a slice picks."""

        def number(node: ast.AST | None) -> int | None:
            part = value.part(node) if node else None
            return int(part.text) if part and part.seen.kind == "int" and part.text else None

        if isinstance(index, ast.Slice):
            return line[number(index.lower) : number(index.upper) : number(index.step) or None]
        at = number(index)
        return (line[at],) if at is not None and -len(line) <= at < len(line) else ()

    def _turn(self, target: Value) -> Cells:
        """Return the cell that one turn of a loop over a line takes."""
        loop = self._flow.syntax.parent(target.node)
        items = self._flow.latest(getattr(loop, "iter", target.node), target)
        is_counted = items is not None and function_name(items.node) == "enumerate"
        if items is None or not (is_counted or isinstance(target.node, ast.Name)):
            return ()
        turns = self._flow.turns(target.node, target.frame)
        turn = sum(items.number < other.number < target.number for other in turns)
        return self._line(items.parts[0] if is_counted else items)[turn : turn + 1]
