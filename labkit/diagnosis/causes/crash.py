"""Why a line crashed: the values that it had worked out, and where a wrong one came from."""

import ast
import re

from labkit.diagnosis.causes.cause import Cause, Fact, Shown, at
from labkit.diagnosis.causes.inquiry import MOST_OPERANDS, Inquiry
from labkit.diagnosis.causes.syntax import line_of, method_name, parameters
from labkit.diagnosis.causes.values import Value
from labkit.running.outline import outline_of
from labkit.running.scopes import variables_set
from labkit.running.trace import Ending, Place

LAST_VALUES = 200
_OF_A_NAME = ("NameError", "UnboundLocalError")
_NOT_OF_AN_INDEX = ("TypeError", "AttributeError", *_OF_A_NAME)


def is_as_written(ending: Ending) -> bool:
    """Return whether a crash is one in which no value has a part: of a name, or of arguments."""
    is_of_arguments = ending.error == "TypeError" and "positional argument" in ending.message
    return ending.error in _OF_A_NAME or is_of_arguments


def crash(inquiry: Inquiry) -> Cause | None:
    """Return the line that crashed, or the one that gave it an index past the edge."""
    ending = inquiry.trace.final_ending
    if ending and (ending.is_too_deep or ending.kind != "error"):  # so no one line's values tell
        return None
    if ending and (cause := _no_constructor(inquiry, ending)):
        return cause
    if ending and ending.error == "UnboundLocalError" and (cause := _made_local(inquiry, ending)):
        return cause
    loose = _unfinished_statement(inquiry, ending.place) if ending else []
    if ending and ending.file and is_as_written(ending) and not loose:
        return Cause(ending.place)
    if ending is None or not loose:
        return _never_entered(inquiry)
    operands = [] if is_as_written(ending) else inquiry.operands(*loose[-MOST_OPERANDS:])
    facts = [Fact("on that line", operands=operands)] if operands else []
    if cause := _thrown_away(inquiry, loose[-1]) or _left_local(inquiry, loose[-1], ending.error):
        return Cause(cause.place, [*facts, *cause.facts], loose[-1].call)
    for value in reversed(loose):
        if cause := _bad_index(inquiry, value, loose, ending.error):
            return cause.after(*facts)
    if ending.error == "TypeError" and (cause := _text_for_a_number(inquiry, loose)):
        return cause.after(*facts)
    if ending.error == "KeyError" and (cause := _missing_key(inquiry, loose)):
        return cause.after(*facts)
    if cause := _no_self(inquiry, loose, ending.error):
        return cause.after(*facts)
    if is_as_written(ending) and (owner := _class_for_an_object(inquiry, loose)):
        facts.append(Fact("not an object", name=inquiry.shown(owner).code))
    if any(value.seen.kind == "str" and _is_stored_into(inquiry, value) for value in loose):
        facts.append(Fact("strings do not change"))
    call = loose[-1].call
    if call is None or not _is_on_an_argument(inquiry, loose[-1], operands):
        return Cause(ending.place, facts, call)
    facts.append(Fact("called with", call=call, line=call.called_at))
    is_the_callers = ending.error == "IndexError" and _is_an_accessor(inquiry, loose[-1])
    return Cause(call.called_at if is_the_callers else ending.place, facts, call)


def _no_constructor(inquiry: Inquiry, ending: Ending) -> Cause | None:
    """Find that the class which an error names has its constructor under another name."""
    if ending.error not in ("TypeError", "AttributeError"):
        return None
    definitions = outline_of(inquiry.submission).definitions
    for method in definitions:
        owner, name = method.owner, method.node.name
        if owner is None or not _is_meant_as_a_constructor(name, owner.node.name):
            continue
        has_one = any(one.owner is owner and one.node.name == "__init__" for one in definitions)
        if not has_one and owner.node.name in re.findall(r"\w+", ending.message):
            return Cause(method.place, [Fact("no constructor", name=name, line=method.place)])
    return None


def _made_local(inquiry: Inquiry, ending: Ending) -> Cause | None:
    """Find that the variable which had no value yet has the name of a global."""
    tree = outline_of(inquiry.submission).trees.get(ending.file)
    for name in sorted(variables_set(tree)) if tree else ():
        if f"'{name}'" in ending.message:
            return Cause(ending.place, [Fact("made local", name=name)])
    return None


def _is_meant_as_a_constructor(name: str, of_its_class: str) -> bool:
    """Java names one after its class, and JavaScript calls it `constructor`."""
    return name in (of_its_class, "constructor") or ("_" in name and name.strip("_") == "init")


def _is_on_an_argument(inquiry: Inquiry, last: Value, operands: list[Shown]) -> bool:
    """Return whether a crash is a helper's, on one of its arguments."""
    call = last.call
    if call is None or not call.called_at.file or inquiry.is_search(call):
        return False
    given = parameters(inquiry.syntax.scope(last.node))
    return any(operand.code in given for operand in operands)


def _is_an_accessor(inquiry: Inquiry, last: Value) -> bool:
    """Return whether a value's function has no test, loop or sum that could be at fault."""
    logic = ast.If | ast.While | ast.For | ast.comprehension | ast.BinOp | ast.AugAssign
    return not any(isinstance(node, logic) for node in ast.walk(inquiry.syntax.scope(last.node)))


def _never_entered(inquiry: Inquiry) -> Cause | None:
    """Find the lab's function, if the very call of it failed."""
    ending = inquiry.trace.ending
    if ending is None or ending.file or ending.error != "TypeError":
        return None
    definitions = outline_of(inquiry.submission).definitions
    named = [one for one in definitions if f" {one.name}() " in ending.message]
    return Cause(named[-1].place) if named else None


def _left_local(inquiry: Inquiry, owner: Value, error: str) -> Cause | None:
    """Find that an attribute which an object lacks was only a variable of its constructor."""
    wanted = inquiry.syntax.parent(owner.node)
    if error != "AttributeError" or not isinstance(wanted, ast.Attribute):
        return None
    for one in outline_of(inquiry.submission).definitions:
        if one.name == f"{owner.seen.kind}.__init__":
            for node in ast.walk(one.node):
                match node:
                    case ast.Name(id=name, ctx=ast.Store()) if name == wanted.attr:
                        place = Place(one.file, node.lineno)
                        return Cause(place, [Fact("only local", name=name, line=place)])
    return None


def _unfinished_statement(inquiry: Inquiry, place: Place) -> list[Value]:
    """Return the values that the crashing statement had worked out, and not yet used."""
    syntax, found = inquiry.syntax, []
    for value in inquiry.flow.values[-LAST_VALUES:]:
        is_waiting = value.whole is None and syntax.owner(value.node) is not None
        statement = syntax.statement(value.node)
        lines = range(line_of(statement), getattr(statement, "end_lineno", 0) + 1)
        if is_waiting and value.seen.file == place.file and place.line in lines:
            found.append(value)
    return [value for value in found if value.frame == found[-1].frame]


def _bad_index(inquiry: Inquiry, index: Value, loose: list[Value], error: str) -> Cause | None:
    """Find the loop that took an index past the edge, or the list that has no room for a symbol."""
    if index.seen.kind == "float" and error != "ZeroDivisionError":
        return _came_from(inquiry, index)
    if index.seen.kind != "int" or not index.text or error in _NOT_OF_AN_INDEX:
        return None
    if isinstance(inquiry.syntax.parent(index.node), ast.Subscript):
        if index is not loose[-1] or error != "IndexError":
            return None
        if loose[1:] and (cause := _short_table(inquiry, loose[-2], index)):
            return cause
        if loose[1:] and (cause := _taken_for_an_item(inquiry, loose[-2])):
            return cause
    elif 0 <= int(index.text) < inquiry.rules.size:
        return None
    if inquiry.reads.cells(index):  # then the loops only chose the cell that held it
        return None
    loops = inquiry.syntax.loops(index.node)
    for value in filter(None, map(inquiry.flow.store, index.within())):
        loop = inquiry.syntax.parent(value.node)
        if isinstance(loop, ast.For | ast.comprehension) and loop in loops:
            items = inquiry.flow.latest(loop.iter, index)
            if items and items.seen.kind == "range":
                return at(items, inquiry.outcome(items))
    is_an_index = isinstance(inquiry.syntax.parent(index.node), ast.Subscript | ast.Call)
    return _let_through(inquiry, index) if is_an_index else None


def _text_for_a_number(inquiry: Inquiry, loose: list[Value]) -> Cause | None:
    """Find where a digit was read that is still a text, though it is compared with a number."""
    operands = loose[-2:]
    is_compared = all(isinstance(inquiry.syntax.parent(one.node), ast.Compare) for one in operands)
    if not is_compared or {one.seen.kind for one in operands} != {"str", "int"}:
        return None
    text = next(one for one in operands if one.seen.kind == "str")
    splits = (one for one in inquiry.flow.values if method_name(one.node) == "split")
    split = max(splits, key=lambda one: one.number, default=None)
    if split is None or not text.text.strip("'").isdigit():
        return None
    return at(split, Fact("split gives texts", value=inquiry.shown(split)))


def _missing_key(inquiry: Inquiry, loose: list[Value]) -> Cause | None:
    """Find that a dictionary was written out with no entry for something that a cell can hold."""
    table = next((value for value in reversed(loose) if value.seen.kind == "dict"), None)
    made = inquiry.flow.made(table.seen.identity) if table else None
    if made is None or not isinstance(made.node, ast.Dict) or len(loose[-1].seen.symbols) != 1:
        return None
    return at(made, Fact("list made at", value=inquiry.shown(made), kind="dictionary"))


def _came_from(inquiry: Inquiry, value: Value) -> Cause | None:
    """Return the division that made a value, if that was on another line."""
    made = inquiry.flow.origin(value)
    while fraction := next((part for part in made.parts if part.seen.kind == "float"), None):
        made = inquiry.flow.origin(fraction)
    if not isinstance(made.node, ast.BinOp) or made.place == value.place:
        return None
    return at(made, Fact("came from", value=inquiry.shown(value), made=inquiry.shown(made)))


def _let_through(inquiry: Inquiry, index: Value) -> Cause | None:
    """Find the last test of its call that compared an index with a bound, and let it by."""
    location = inquiry.flow.location(index)
    for test in reversed(inquiry.flow.frame(index)) if location else ():
        if not isinstance(test.node, ast.Compare) or test.number > index.number:
            continue
        is_of_numbers = all(part.seen.kind == "int" for part in test.parts)
        sides = [(inquiry.flow.location(part), part.text) for part in test.parts]
        if is_of_numbers and (location, index.text) in sides:
            return at(test, inquiry.outcome(test))
    return None


def _taken_for_an_item(inquiry: Inquiry, items: Value) -> Cause | None:
    """Find the test that was to keep an empty list from being used."""
    test, location = inquiry.flow.guard(items), inquiry.flow.location(items)
    empty = [one for one in test.within() if one.text in ("[]", "()")] if test else []
    if test and location and location in map(inquiry.flow.location, empty):
        return at(test, inquiry.outcome(test))
    return None


def _no_self(inquiry: Inquiry, loose: list[Value], error: str) -> Cause | None:
    """Find that a method was called whose parameters are only those that the call names."""
    call = inquiry.syntax.owner(loose[-1].node)
    if error != "TypeError" or not isinstance(call, ast.Call) or not method_name(call):
        return None
    for one in outline_of(inquiry.submission).definitions:
        is_a_method = one.owner is not None and isinstance(one.owner.node, ast.ClassDef)
        if is_a_method and one.node.name == method_name(call) and not one.node.decorator_list:
            names = parameters(one.node)
            if len(names) == len(call.args) and names[:1] != ["self"]:
                return Cause(one.place, [Fact("no self", line=one.place)])
    return None


def _class_for_an_object(inquiry: Inquiry, loose: list[Value]) -> Value | None:
    """Return the class in a call such as `Board.getCell(row, column)`, which lacks an argument."""
    ending = inquiry.trace.final_ending
    for value in loose:
        method = getattr(inquiry.syntax.parent(value.node), "attr", "")
        if value.seen.kind == "type" and ending and f".{method}() missing 1" in ending.message:
            named = (d for d in outline_of(inquiry.submission).definitions if d.node.name == method)
            return value if all(parameters(d.node)[:1] == ["self"] for d in named) else None
    return None


def _thrown_away(inquiry: Inquiry, last: Value) -> Cause | None:
    """Find that a helper of the crashing call filled a list, which no other code ever saw."""
    for helper in last.call.children if last.call else ():
        values = inquiry.flow.within(helper)
        filled = {identity for one in values for identity in inquiry.flow.objects_changed(one)}
        for made in filter(None, map(inquiry.flow.made, filled)):
            uses = [one for one in values if one.seen.identity == made.seen.identity]
            is_local = made in values and isinstance(made.node, ast.BinOp | ast.List | ast.ListComp)
            renamings = [use for use in uses if _is_given_a_local_name(inquiry, use)]
            if is_local and all(use in renamings or _is_stored_into(inquiry, use) for use in uses):
                return at(uses[-1], Fact("thrown away", value=inquiry.shown(made)))
    return None


def _is_given_a_local_name(inquiry: Inquiry, value: Value) -> bool:
    match statement := inquiry.syntax.parent(value.node):
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name in inquiry.syntax.local_names(inquiry.syntax.scope(statement))
    return False


def _is_stored_into(inquiry: Inquiry, value: Value) -> bool:
    target = inquiry.syntax.parent(value.node)
    if not isinstance(target, ast.Subscript) or target.value is not value.node:
        return False
    return isinstance(target.ctx, ast.Store)


def _short_table(inquiry: Inquiry, table: Value, index: Value) -> Cause | None:
    """Find that a list, which is not the grid, was made with no place for each symbol."""
    identity = table.seen.identity
    made = inquiry.flow.made(identity)
    is_the_grid = inquiry.reads.holds_a_cell(identity) or identity in inquiry.trace.stored
    is_the_last_symbol = inquiry.is_symbol(index, inquiry.rules.symbols[-1])
    if isinstance(inquiry.flow.origin(index).node, ast.AugAssign | ast.BinOp):  # it is a count
        is_too_short = int(index.text) < inquiry.rules.size and _is_never_replaced(inquiry, table)
    else:
        is_too_short = is_the_last_symbol
    if made and is_too_short and not is_the_grid and isinstance(made.node, ast.BinOp):
        return at(made, Fact("list made at", value=inquiry.shown(made), kind="list"))
    return None


def _is_never_replaced(inquiry: Inquiry, table: Value) -> bool:
    """Return whether a list is an attribute that only one line sets, so that it cannot grow."""
    attributes = (n for n in inquiry.syntax.nodes(table.seen.file) if isinstance(n, ast.Attribute))
    stored = [node.attr for node in attributes if isinstance(node.ctx, ast.Store)]
    return stored.count(getattr(table.node, "attr", "")) == 1
