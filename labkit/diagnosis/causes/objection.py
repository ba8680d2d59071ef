"""A test that noticed a broken rule is not to blame. Follow its answer on, to where it was lost."""

import ast
from collections.abc import Iterable

from labkit.diagnosis.causes.cause import Cause, Fact, at
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import function_name, is_a_count
from labkit.diagnosis.causes.values import Value

MOST_STEPS = 200


def lost_objection(inquiry: Inquiry, seeing: Iterable[Value], symbol: str) -> Cause | None:
    """Return where the answer went of a test that objected. Each of these saw the fault."""
    seeing = list(seeing)
    conditions = {whole_condition(test) for test in seeing}
    seeing = [test for test in seeing if inquiry.containers.outside(test) is test]
    sure = [
        one for one in seeing if _is_a_match(one, symbol) or _is_unusual(inquiry, one, conditions)
    ]
    for test in [*sure, *seeing]:
        if cause := _fate(inquiry, test, is_an_objection=test in sure):
            return cause
    return None


def whole_condition(test: Value) -> Value:
    """Return a test with any `and`, `or` and `not` around it."""
    while test.whole and isinstance(test.whole.node, ast.BoolOp | ast.UnaryOp):
        test = test.whole
    return test


def _is_a_match(test: Value, symbol: str) -> bool:
    """Return whether a comparison found the symbol, and was the last word of its condition."""
    if not isinstance(test.node, ast.Compare) or not test.parts:
        return False
    operator = test.node.ops[-1]
    if not isinstance(operator, ast.Eq | ast.In | ast.NotEq | ast.NotIn):
        return False
    is_of_the_symbol = set(test.parts[0].seen.symbols) == {symbol}
    is_a_match = test.truth is isinstance(operator, ast.Eq | ast.In)
    is_the_last = not (test.whole and isinstance(test.whole.node, ast.BoolOp)) or (
        test is test.whole.parts[-1]
    )
    return is_of_the_symbol and is_a_match and is_the_last


def _is_unusual(inquiry: Inquiry, test: Value, conditions: set[Value]) -> bool:
    """Return whether a test of a number came out as it never did where nothing was wrong."""
    if not any(part.seen.kind in ("int", "float") for part in test.parts):
        return False
    operands = [part.text for part in test.parts]
    others = [
        one
        for one in inquiry.flow.all_of(test.node)
        if whole_condition(one) not in conditions and [p.text for p in one.parts] != operands
    ]
    return bool(others) and all(one.truth != test.truth for one in others)


def _fate(inquiry: Inquiry, test: Value, is_an_objection: bool) -> Cause | None:
    """Follow an answer through returns, variables and branches, to the last line that used it.

    If it is not known to be an objection, only what becomes of a helper's result can show a fault.
    """
    value, condition, last_use = test, whole_condition(test), None
    for _ in range(MOST_STEPS):
        is_telling = is_an_objection or value.frame != test.frame or _sets_a_flag(value)
        if is_telling and (cause := _lost_here(inquiry, value, condition)):
            return cause
        if inquiry.syntax.is_test(value.node) and value is not condition:
            last_use = value
        following = value.whole or _carried_on(inquiry, value)
        if following is None:
            break
        value = following
    if last_use is None or not is_an_objection:
        return None
    if reset := _reset_to_zero(inquiry, last_use):
        fact = Fact("counted from", start=inquiry.shown(reset))
        return at(reset, inquiry.outcome(last_use), fact)
    if cause := _measure_let_through(inquiry, last_use):
        return cause
    return at(last_use, inquiry.outcome(test), inquiry.outcome(last_use))


def _sets_a_flag(value: Value) -> bool:
    is_a_bool = [part.seen.kind for part in value.parts] == ["bool"]
    return isinstance(value.node, ast.Assign) and value.is_fixed and is_a_bool


def _measure_let_through(inquiry: Inquiry, last_use: Value) -> Cause | None:
    """Find that a helper gave the right length of a run, which its caller then accepted."""
    breach, site = inquiry.violation.breach, inquiry.flow.site(last_use.call)
    if not (breach and site and site.whole and isinstance(site.whole.node, ast.Compare)):
        return None
    is_right = site.text == str(len(breach.cells))
    return at(site, inquiry.outcome(site.whole)) if is_right else None


def _reset_to_zero(inquiry: Inquiry, test: Value) -> Value | None:
    """Find that a run of cells was held to its right length, but counted from 0 at its first."""
    breach = inquiry.violation.breach
    length = len(breach.cells) if breach else 0
    for part in test.within():
        if [operand.text for operand in part.parts] == [str(length - 1), str(length)]:
            store = inquiry.flow.store(part.parts[0])
            while store and is_a_count(store.node):
                store = inquiry.flow.earlier_store(store)
            if store and inquiry.syntax.loops(store.node) == inquiry.syntax.loops(test.node):
                return store if [given.text for given in store.parts] == ["0"] else None
    return None


def _lost_here(inquiry: Inquiry, value: Value, condition: Value) -> Cause | None:
    whole = value.whole
    if whole and isinstance(whole.node, ast.Expr) and value.callee:
        is_own_work = not inquiry.is_search(value.callee) and value.text != "None"
        fact = Fact("result unused", call=value.callee, line=whole.place)
        return at(whole, fact) if is_own_work else None
    if whole and _weighs_verdicts(whole.node) and value.truth != whole.truth:
        recurses = any(inquiry.is_search(part.callee) for part in whole.within())
        is_a_part = value in condition.within() and value.truth is False
        if recurses or is_a_part:
            return None
        if function_name(whole.node) == "any" and whole.truth:
            outcome = Fact("outcome", value=whole, test=inquiry.shown(whole), operands=[])
            return at(whole, outcome, Fact("any is true"))
        return at(whole, inquiry.outcome(whole))
    if isinstance(value.node, ast.Assign) and value.parts:
        later = inquiry.flow.next_access(value)
        is_set_again = later and isinstance(later.node, ast.Assign) and not is_a_count(later.node)
        if later and is_set_again and later.parts and later.parts[0].text != value.parts[0].text:
            if later.node is value.node:
                name = ast.unparse(value.node.targets[0])
                return at(later, Fact("overwritten by itself", name=name, line=later.place))
            return at(later, Fact("overwritten", store=inquiry.shown(value), line=later.place))
    return None


def _weighs_verdicts(node: ast.AST) -> bool:
    return isinstance(node, ast.BoolOp) or function_name(node) in ("any", "all")


def _carried_on(inquiry: Inquiry, value: Value) -> Value | None:
    """Return the next value that carries the answer of a statement or of a test."""
    flow = inquiry.flow
    if isinstance(value.node, ast.Return):
        return None if inquiry.is_search(value.call) else flow.site(value.call)
    if isinstance(value.node, ast.Assign | ast.AugAssign):
        return flow.next_access(value)
    if not inquiry.syntax.is_test(value.node):
        return None
    branches = inquiry.syntax.parent(value.node)
    for later in flow.frame(value):
        if later.number > value.number and isinstance(later.node, ast.stmt):
            is_a_verdict = isinstance(later.node, ast.Return | ast.Assign | ast.AugAssign)
            is_in_a_branch = inquiry.syntax.parent(later.node) is branches
            if not is_in_a_branch or (is_a_verdict and _is_constant(later)):
                return later if is_in_a_branch else None
    return None


def _is_constant(statement: Value) -> bool:
    return is_a_count(statement.node) or statement.is_fixed
