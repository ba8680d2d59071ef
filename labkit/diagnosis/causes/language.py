"""Facts about Python that a run shows the student to have missed, wherever in it they are."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import function_name, parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import outline_of
from labkit.running.scopes import shadowings
from labkit.running.trace import Call, Place

_FUNCTIONS = ("function", "method", "builtin_function_or_method")
# No program raises one of these on purpose.
_BLUNDERS = ("AttributeError", "NameError", "TypeError", "UnboundLocalError")
_TEXT_METHODS = {name for name in dir(str) if not name.startswith("_")} - {"index"}


def misunderstanding(inquiry: Inquiry, since: Value | None = None) -> Cause | None:
    """Find the first line that cannot mean what it says, in all of the run or since a value.

    The next such line is told too, since the run does not show which of them mattered.
    """
    found = _misunderstandings(inquiry, inquiry.run[inquiry.run.index(since) if since else 0 :])
    first = next(found, None)
    second = next((one for one in found if first and one.place != first.place), None)
    if first and second:
        told = {fact.id for fact in first.facts if not fact.data}
        first.facts += [fact for fact in second.facts if fact.id not in told]
    return first


def _misunderstandings(inquiry: Inquiry, values: list[Value]) -> Iterator[Cause]:
    questions = (
        _hidden_blunder,
        _no_effect,
        _only_a_sign,
        _works_on_bits,
        _never_read,
        _sets_only_a_local,
        _sets_only_a_parameter,
        _unused_verdict,
        _always_true,
        _never_equal,
    )
    first_of_each: dict[tuple[ast.AST, str], Value] = {}
    for value in values:
        first_of_each.setdefault((value.node, value.seen.kind), value)
    for value, question in product(first_of_each.values(), questions):
        if cause := question(inquiry, value):
            yield cause


def misunderstanding_in_the_search(inquiry: Inquiry) -> Cause | None:
    """As `misunderstanding`, less what came before the search, which may not bear on it."""
    return misunderstanding(inquiry, since=inquiry.search[0]) if inquiry.search else None


def hidden_error(handler: Value) -> Cause:
    """Show an exception that an `except` took."""
    raised = Place(handler.seen.file, handler.seen.identity)
    error = ": ".join(filter(None, (handler.seen.kind, handler.text)))
    fact = Fact("hidden error", raised=raised, error=error, handler=handler.place)
    return Cause(raised if handler.seen.kind in _BLUNDERS else handler.place, [fact], handler.call)


def swallowed_error(inquiry: Inquiry) -> Cause | None:
    """Find the last exception since the violation began that an `except` for any error took."""
    for value in reversed(inquiry.run):
        if value.step < inquiry.violation.since:
            break
        match value.node:
            case ast.ExceptHandler(type=None | ast.Name(id="Exception" | "BaseException")):
                return hidden_error(value)
    return None


def never_called(inquiry: Inquiry, value: Value | None) -> Cause | None:
    """Return the cause if a value is a function, where its result was due."""
    if value is None or value.seen.kind not in _FUNCTIONS:
        return None
    return at(value, Fact("never called", value=inquiry.shown(value)))


def ran_off_its_end(inquiry: Inquiry, call: Call | None) -> Cause | None:
    """Return the cause if a call gave None by coming to its end, where an answer was due."""
    if call is None or call.result != "None" or call.yields or call.function == "__init__":
        return None
    last = inquiry.flow.last_in(call)
    if last is None or inquiry.flow.result(call) or inquiry.is_dropped(call):
        return None
    place = call.returned_at
    function = inquiry.syntax.scope(last.node)
    passes = (node.lineno for node in ast.walk(function) if isinstance(node, ast.Pass))
    is_a_dropped_result = isinstance(last.node, ast.Expr)
    if not (is_a_dropped_result or place.line in passes):  # or the return belongs just there
        place = place._replace(line=getattr(function, "end_lineno", 0))
    facts = [Fact("ran off its end", call=call, end=place)]
    match last.node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[ast.Constant()])):
            facts.append(Fact("printing is not returning"))
    return Cause(place, facts, call)


def at_its_end_if_no_return(inquiry: Inquiry, cause: Cause) -> Cause:
    """Move a cause from the last line that a call ran to its function's end, if it ran off that."""
    call, kinds = cause.call, {"returned at": "ended below", "returned with it": "ended with it"}
    if not (call and call.result == "None" and cause.facts and cause.facts[-1].id in kinds):
        return cause
    last = inquiry.flow.last_in(call)
    if last is None or inquiry.flow.result(call) or cause.place != call.returned_at:
        return cause
    end = cause.place._replace(line=getattr(inquiry.syntax.scope(last.node), "end_lineno", 0))
    fact = Fact(kinds[cause.facts[-1].id], call=call, end=end)
    return replace(cause, place=end, facts=[*cause.facts[:-1], fact])


def _hidden_blunder(inquiry: Inquiry, value: Value) -> Cause | None:
    is_caught = isinstance(value.node, ast.ExceptHandler)
    return hidden_error(value) if is_caught and value.seen.kind in _BLUNDERS else None


def _no_effect(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find a statement that only works out a value, and then drops it."""
    if not isinstance(inquiry.syntax.parent(value.node), ast.Expr):
        return None
    shown = inquiry.shown(value)
    match value.node:
        case ast.Compare(ops=[ast.Eq()]):
            return at(value, Fact("only compares", value=shown))
        case ast.Name() | ast.Attribute():
            return never_called(inquiry, value)
        case ast.Call() if value.seen.kind == "generator":
            return at(value, Fact("never run", value=shown))
        case ast.Call() if _only_makes_its_result(inquiry, value):
            return at(value, Fact("not stored", value=shown))
        case ast.Subscript() if value.seen.kind == "bool":
            return at(value, Fact("not stored", value=shown))
        case ast.BinOp() | ast.UnaryOp(op=ast.USub()):
            return at(value, Fact("not stored", value=shown))
        case ast.Call(func=ast.Attribute(value=base, attr=name)) if name in _TEXT_METHODS:
            text = value.part(base)
            if text and text.seen.kind == "str":
                return at(value, Fact("not stored", value=shown), Fact("strings do not change"))
    return None


def _only_makes_its_result(inquiry: Inquiry, value: Value) -> bool:
    """Return whether a helper made a new object, and did nothing else that lasts."""
    helper, flow, syntax = value.callee, inquiry.flow, inquiry.syntax
    if helper is None or helper.function == "__init__" or not value.seen.identity:
        return False
    own = flow.within(helper)
    for one in own:
        if function_name(one.node) == "print" or syntax.shared_names(syntax.scope(one.node)):
            return False
    changed = [identity for one in own for identity in flow.objects_changed(one)]
    are_all_new = all(flow.made(one) in own for one in (value.seen.identity, *changed))
    return are_all_new and helper.first_step == helper.last_step


def _only_a_sign(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find `++i` or `n =+ 1`."""
    statement = inquiry.syntax.parent(value.node)
    is_a_plus = isinstance(value.node, ast.UnaryOp) and isinstance(value.node.op, ast.UAdd)
    if is_a_plus and value.whole and isinstance(statement, ast.Expr | ast.Assign):
        return at(value, Fact("plus does nothing", value=inquiry.shown(value.whole)))
    return None


def _works_on_bits(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find `n^2` or `2^n` for a power, and `~` for `not`."""
    match value.node:
        case ast.BinOp(op=ast.BitXor(), left=left, right=right):
            if any(isinstance(side, ast.Constant) and side.value == 2 for side in (left, right)):
                return at(value, Fact("no power", value=inquiry.shown(value)))
        case ast.UnaryOp(op=ast.Invert()) if value.parts and value.parts[0].seen.kind == "bool":
            return at(value, Fact("no negation", value=inquiry.shown(value)))
    return None


def _never_read(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find an assignment to a misspelled attribute, which Python takes for a new one."""
    match value.node:
        case ast.Assign(targets=[ast.Attribute(attr=name)]):
            if other := outline_of(inquiry.submission).misspelled_attributes.get(name):
                return at(value, Fact("never read", line=value.place, name=name, other=other))
    return None


def _sets_only_a_local(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find a variable that is set in vain, where the program has such an attribute or global."""
    local = shadowings(outline_of(inquiry.submission)).get(value.place)
    if not (local and local.is_lost and isinstance(value.node, ast.Assign)):
        return None
    kind = "sets a local" if local.is_of_an_attribute else "not the global"
    return at(value, Fact(kind, line=value.place, name=local.name))


def _sets_only_a_parameter(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find an answer that is put in a parameter, as if the caller would get it that way."""
    function = inquiry.syntax.scope(value.node)
    name = getattr(value.node.targets[0], "id", "") if isinstance(value.node, ast.Assign) else ""
    if name not in parameters(function) or not (value.call and value.call.result):
        return None
    uses = [node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id == name]
    reads = [inquiry.syntax.parent(node) for node in uses if isinstance(node.ctx, ast.Load)]
    is_for_its_caller = not reads or any(isinstance(node, ast.Attribute) for node in reads)
    is_used = any(map(inquiry.flow.next_access, inquiry.flow.all_of(value.node)))
    if is_used or not is_for_its_caller or not inquiry.is_complete:
        return None
    return at(value, Fact("sets a parameter", line=value.place, name=name))


def _unused_verdict(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find a recursive call whose True or False goes nowhere."""
    is_dropped = isinstance(inquiry.syntax.parent(value.node), ast.Expr)
    is_recursive = inquiry.is_search(value.callee) and inquiry.is_search(value.call)
    if not (is_dropped and is_recursive and value.seen.kind == "bool"):
        return None
    later = (one for one in inquiry.flow.frame(value) if one.number > value.outermost().number)
    following = next(later, None)
    if following and isinstance(inquiry.syntax.statement(following.node), ast.If):
        return None  # it may learn how the call went in another way
    return at(value, Fact("result unused", call=value.callee, line=value.place))


def _always_true(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find a condition that is a function, or a text which was written out in the program."""
    if not (value.truth and inquiry.syntax.is_condition(value.node)):
        return None
    if cause := never_called(inquiry, value):
        return cause
    if value.seen.kind == "generator":
        return at(value, Fact("never run", value=inquiry.shown(value)))
    made = inquiry.flow.origin(value)
    has_a_verdict = any(part.seen.kind == "bool" for part in made.parts)
    if value.seen.kind == "tuple" and isinstance(made.node, ast.Tuple) and has_a_verdict:
        return at(value, Fact("tuple is true", value=inquiry.shown(value)))
    if value.seen.kind != "str":
        return None
    if isinstance(value.node, ast.Constant):
        return at(value, Fact("text on its own", value=inquiry.shown(value)))
    others = getattr(inquiry.syntax.parent(value.node), "values", ())  # as in `"BBB" in a or b`
    follows_a_test = any(isinstance(one, ast.Compare) for one in others[:1])
    is_a_symbol = len(value.seen.symbols) == 1 and not inquiry.flow.is_local(value)
    is_a_name = is_a_symbol and not inquiry.reads.behind(value)  # as in `cell == BLUE or WHITE`
    if follows_a_test and (is_a_name or len(value.seen.symbols) == inquiry.rules.size):
        return at(value, Fact("text is true", value=inquiry.shown(value)))
    function = inquiry.syntax.scope(made.node)
    returns = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
    words = [one for one in returns if isinstance(one, ast.Constant) and one.value]
    are_all_words = len(words) == len(returns) > 1
    is_for_false = value.text.lower() == "'false'"
    if made.node in returns and (are_all_words or is_for_false):
        return at(made if is_for_false else value, Fact("text is true", value=inquiry.shown(value)))
    return None


def _never_equal(inquiry: Inquiry, value: Value) -> Cause | None:
    """Find a cell, or a method of a text, that is compared with something that it cannot equal."""
    if not isinstance(value.node, ast.Compare) or len(value.parts) != 2:
        return None
    first, second = value.parts
    if isinstance(first.node, ast.Attribute) and first.parts and first.parts[0].seen.kind == "str":
        return None if second.seen.kind in _FUNCTIONS else never_called(inquiry, first)
    if first.seen.kind in _FUNCTIONS and second.seen.kind in ("str", "tuple", "list", "bool"):
        return never_called(inquiry, inquiry.flow.origin(first))
    if not isinstance(value.node.ops[0], ast.Eq | ast.NotEq):
        return None
    for cell, other in (value.parts, value.parts[::-1]):
        is_a_cell = len(cell.seen.symbols) == 1 and len(inquiry.reads.behind(cell)) == 1
        kinds = {cell.seen.kind, other.seen.kind}
        if is_a_cell and (cause := never_called(inquiry, other)):
            return cause
        if is_a_cell and kinds == {"str", "int"}:
            return at(value, inquiry.outcome(value), Fact("kinds differ", other="an int"))
        is_written_out = isinstance(other.node, ast.List | ast.BinOp)
        if is_written_out and (cell.seen.kind, other.seen.kind) == ("str", "list"):
            return at(value, inquiry.outcome(value), Fact("kinds differ", other="a list"))
        is_the_labs = not inquiry.trace.stored  # so it holds nothing but the lab's symbols
        if is_a_cell and is_the_labs and kinds == {"str"} and not other.seen.symbols:
            made = inquiry.flow.origin(other)
            is_always_so = all(one.text == other.text for one in inquiry.flow.all_of(other.node))
            is_a_marker = isinstance(inquiry.syntax.parent(made.node), ast.Return)  # for no cell
            is_a_text = isinstance(made.node, ast.Constant) and made.truth
            if is_a_text and is_always_so and not is_a_marker:
                return at(
                    made, Fact("no symbol", value=inquiry.shown(made)), inquiry.outcome(value)
                )
    return None
