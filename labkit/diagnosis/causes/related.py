"""The code to show beside a test. The test may be right, and what it went by wrong."""

import ast

from labkit.diagnosis.causes.cause import Cause
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.objection import whole_condition
from labkit.diagnosis.causes.values import Value
from labkit.running.trace import Call, Place

MOST_RELATED = 2


def related_places(inquiry: Inquiry, cause: Cause) -> list[Place]:
    """Return more places to show, for a cause that only tells how a test or a helper came out."""
    last = cause.facts[-1] if cause.facts else None
    if last is None or last.id not in ("outcome", "returned at"):
        return []
    own = [cause.place] if _is_a_helper(inquiry, cause.call) else []
    if last.id != "outcome":
        return own
    operands = whole_condition(last.data["value"]).within()
    sources = dict.fromkeys(filter(None, (_source(inquiry, value) for value in operands)))
    return [*own, *list(sources)[:MOST_RELATED]]


def _source(inquiry: Inquiry, operand: Value) -> Place | None:
    """Return the helper that worked out an operand, or the line outside any that set it."""
    flow = inquiry.flow
    if inquiry.reads.cells(operand):
        return None
    store = flow.store(operand)
    made = (flow.copied_from(store) if store else None) or operand
    if made.callee and made.callee.function != "__init__":
        return made.callee.returned_at if _is_a_helper(inquiry, made.callee) else None
    is_global = store is not None and isinstance(inquiry.syntax.scope(store.node), ast.Module)
    return store.place if store and is_global and not operand.seen.symbols else None


def _is_a_helper(inquiry: Inquiry, call: Call | None) -> bool:
    return call is not None and call is not inquiry.tree.outermost and not inquiry.may_recurse(call)
