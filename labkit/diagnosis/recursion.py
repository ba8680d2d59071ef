"""What a program's recursion is written to do. This is asked only where no run has shown it."""

import ast
import builtins
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from labkit.diagnosis.causes.syntax import line_of
from labkit.running.outline import Definition, Outline, name_of, outer_names, outline_of, own_nodes
from labkit.running.submission import Submission

_LOOP = ast.For | ast.While | ast.GeneratorExp | ast.ListComp


@dataclass(frozen=True)
class Recursion:
    """A function, and its calls that may lead back to it."""

    function: Definition
    calls: list[ast.expr]

    @property
    def has_an_undo(self) -> bool:
        """Whether it changes anything after such a call, or gives the call a grid of its own."""
        acts = [node for node in self._nodes if _is_an_act(node) and not self._has_a_call(node)]
        acts = [act for act in acts if not self._only_sets_its_own(act)]
        changes = (line_of(act) for act in acts if not _names_set(act))
        first_change = min(changes, default=0)  # a call before it only steps over a given
        calls = [call for call in self.calls if call.lineno > first_change] or self.calls
        later = [act for act in acts if line_of(act) > min(map(line_of, calls))]
        is_undone = not all(map(self._leads_to_a_call, later))
        return is_undone or self.copies

    @property
    def copies(self) -> bool:
        """Whether such a call is given something that was made for it."""
        return any(map(self._is_given_a_copy, self.calls))

    def _only_sets_its_own(self, act: ast.AST) -> bool:
        """Return whether a statement only sets local variables, which no deeper call is given."""
        if isinstance(getattr(act, "value", None), ast.Call):  # which may change anything
            return False
        given = {name_of(node) for call in self.calls for node in ast.walk(call)}
        names = _names_set(act)
        return bool(names) and names.isdisjoint(given | outer_names(self.function.node))

    def _leads_to_a_call(self, act: ast.AST) -> bool:
        """Return whether the next statement recurses, so that this one is a second placement."""
        nodes = [self.function.node, *self._nodes]
        blocks = (getattr(node, part, None) for node in nodes for part in ("body", "orelse"))
        pairs = (pair for block in blocks if isinstance(block, list) for pair in pairwise(block))
        return any(one is act and self._has_a_call(following) for one, following in pairs)

    @property
    def could_go_back(self) -> bool:
        """Whether it is meant to do anything more after such a call."""
        if self._asks_how_it_went or (self._loops and self._returned):
            return True
        is_followed = any(
            self._may_follow(call, one) for one in self._dropped for call in self.calls
        )
        return is_followed or (bool(self._dropped) and self.has_an_undo)

    def _may_follow(self, call: ast.expr, earlier: ast.expr) -> bool:
        """Return whether a call can come after another: it is below it, and not in its `else`."""
        for branch in (node for node in self._nodes if isinstance(node, ast.If)):
            if _holds(branch.body, earlier) and _holds(branch.orelse, call):
                return False
        return call.lineno > earlier.lineno

    @property
    def has_a_second_try(self) -> bool:
        """Whether it has a second such call, or a loop around one that is not over the cells."""
        over_the_cells = [loop for outer in self._loops for loop in _scan_of_the_grid(outer)]
        return len(self.calls) > 1 or any(loop not in over_the_cells for loop in self._loops)

    @property
    def could_try_another_value(self) -> bool:
        """Whether it has a second try, and a way to use that after a failure."""
        return self.has_a_second_try and (self._asks_how_it_went or self.has_an_undo)

    @property
    def could_backtrack(self) -> bool:
        return self.could_go_back and self.could_try_another_value

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(own_nodes(self.function.node))

    @property
    def _loops(self) -> list[ast.AST]:
        return [node for node in self._nodes if isinstance(node, _LOOP) and self._has_a_call(node)]

    def _has_a_call(self, scope: ast.AST) -> bool:
        return any(node in self.calls for node in ast.walk(scope))

    @property
    def _asks_how_it_went(self) -> bool:
        return len(self._returned) + len(self._dropped) < len(self.calls)

    @property
    def _dropped(self) -> list[ast.expr]:
        """The calls that are a statement of their own."""
        values = [node.value for node in self._nodes if isinstance(node, ast.Expr)]
        return [call for call in self.calls if call in values]

    @property
    def _returned(self) -> list[ast.expr]:
        """The calls whose failure is returned at once."""
        values: list[ast.expr | None] = []
        for node in self._nodes:
            match node:
                case ast.Return(value=ast.BoolOp(op=ast.And(), values=parts)):
                    values += parts
                case ast.Return(value=value):
                    values.append(value)
        return [call for call in self.calls if call in values]

    def _is_given_a_copy(self, call: ast.expr) -> bool:
        """Return whether something that a call gets is made anew in each turn of its loop."""
        if not isinstance(call, ast.Call):
            return False
        made = set()
        for node in (node for loop in self._loops for node in ast.walk(loop)):
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() | ast.ListComp()):
                    made.add(name)
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.BinOp()) if _slices(node):
                    made.add(name)
        given = [*call.args, getattr(call.func, "value", None)]
        is_made = any(isinstance(one, ast.Call) or getattr(one, "id", "") in made for one in given)
        return is_made or (_slices(call) and any(isinstance(one, ast.BinOp) for one in given))


def recursions(submission: Submission, function: str) -> list[Recursion]:
    """Return the recursions that a program reaches, from its top or from this function.

    One that asks for input, or opens a file, is no search.
    """
    outline = outline_of(submission)
    reached = outline.reached_from([function, *outline.top_level_names()])
    found = []
    for one in outline.definitions:
        may_search = one in reached and one.has_a_branch and not one.mentions & {"input", "open"}
        if may_search and outline.may_recurse(one) and (calls := _calls_back(outline, one)):
            found.append(Recursion(one, calls))
    return found


def has_a_loop_that_steps_back(outline: Outline, function: str) -> bool:
    """Return whether a function reaches a `while` that goes back in one of its cases."""
    cases = _cases_of_loops(outline, function)
    return any(_may_step_back(node) for case in cases for node in ast.walk(case))


def has_a_loop_that_undoes(outline: Outline, function: str, empty: str) -> bool:
    """Return whether one case of such a loop empties a cell, steps back, and then comes round."""
    for case in _cases_of_loops(outline, function):
        nodes = [node for statement in case.body for node in ast.walk(statement)]
        given = [node.args[-1] for node in nodes if isinstance(node, ast.Call) and node.args]
        empties = {name_of(one) or ast.unparse(one) for one in given} & {"EMPTY", repr(empty)}
        comes_round = isinstance(case, ast.While) or isinstance(case.body[-1], ast.Continue)
        if empties and comes_round and any(map(steps_back, nodes)):
            return True
    return False


def _cases_of_loops(outline: Outline, function: str) -> list[ast.If | ast.While]:
    """Return the tests and loops within each `while` that a function reaches."""
    reached = outline.reached_from([function])
    loops = (node for one in reached for node in own_nodes(one.node) if isinstance(node, ast.While))
    inner = (node for loop in loops for node in ast.walk(loop) if node is not loop)
    return [node for node in inner if isinstance(node, ast.If | ast.While)]


def _holds(block: list[ast.stmt], node: ast.AST) -> bool:
    return any(node in ast.walk(statement) for statement in block)


def steps_back(node: ast.AST) -> bool:
    """Return whether a node is like `stack.pop()`, `index -= 1` or `index = index - 1`."""
    match node:
        case ast.Call(func=ast.Attribute(attr="pop")) | ast.AugAssign(op=ast.Sub()):
            return True
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.BinOp(left=left, op=ast.Sub())):
            return name_of(left) == name
    return False


def _may_step_back(node: ast.AST) -> bool:
    """A look at the top of a stack counts too."""
    is_a_look = isinstance(node, ast.Subscript) and isinstance(node.slice, ast.UnaryOp)
    return is_a_look or steps_back(node)


def _calls_back(outline: Outline, function: Definition) -> list[ast.expr]:
    """A test of the function itself counts too, since that is a call without its ( )."""
    calls: list[ast.expr] = []
    for node in own_nodes(function.node):
        match node:
            case ast.Call(func=ast.Name(id=name)) if hasattr(builtins, name):
                pass  # `print(...)` is no call of a method named `print`
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                if function in outline.reached_from([name]):
                    calls.append(node)
            case ast.If(test=test):
                calls += [one for one in _conditions(test) if name_of(one) == function.node.name]
    return calls


def _conditions(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) else [test]


def _scan_of_the_grid(outer: ast.AST) -> list[ast.AST]:
    """Return a loop and the one inside it, if that begins by testing the cell that they index."""
    match outer:
        case ast.For(target=ast.Name(id=row), body=[ast.For(target=ast.Name(id=column)) as inner]):
            test = getattr(inner.body[0], "test", None)
            names = [node.id for node in ast.walk(test or ast.Pass()) if isinstance(node, ast.Name)]
            if isinstance(test, ast.Compare) and row in names and column in names:
                return [outer, inner]
    return []


def _slices(node: ast.AST) -> bool:
    """Return whether some code takes a slice, as it does to change a text."""
    return any(isinstance(one, ast.Slice) for one in ast.walk(node))


def _names_set(statement: ast.AST) -> set[str]:
    """Return the variables that a statement sets, or none if it stores into an object."""
    stored = [one for one in ast.walk(statement) if isinstance(getattr(one, "ctx", 0), ast.Store)]
    if any(isinstance(one, ast.Subscript | ast.Attribute) for one in stored):
        return set()
    return {one.id for one in stored if isinstance(one, ast.Name)}


def _is_an_act(node: ast.AST) -> bool:
    """Return whether a statement can change anything but the screen."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print")) | ast.Constant()):
            return False
    return isinstance(node, ast.Expr | ast.Assign | ast.AugAssign)
