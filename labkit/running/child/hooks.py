"""Python's trace and profile hooks. There is one of each, so all who need them ask here."""

from __future__ import annotations

import sys
from types import FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Hook = Callable[[FrameType, str, Any], Any]


class Hooks:
    """Who has the hooks."""

    is_kept = False  # their holder would miss a call or a write if they were borrowed
    is_lent = False


def trace(hook: Hook, in_threads: bool = False) -> None:
    """Have a hook called at each call, until it is released. It is lent to nobody."""
    Hooks.is_kept = True
    _in_new_threads("settrace", hook if in_threads else None)
    sys.settrace(hook)


def profile(hook: Hook) -> None:
    """Have a hook called at each call and return, of built-in functions too."""
    Hooks.is_kept = True
    _in_new_threads("setprofile", hook)
    sys.setprofile(hook)


def release() -> None:
    """Stop all tracing and profiling."""
    Hooks.is_kept = Hooks.is_lent = False
    sys.settrace(None)
    sys.setprofile(None)


def can_borrow() -> bool:
    """Return whether the hooks may be taken for a moment, without asking their holder."""
    return not (Hooks.is_kept or Hooks.is_lent)


def borrow(frames: list[FrameType], on_line: Hook, on_call: Hook) -> Callable[[], None]:
    """Take both hooks, in these running frames too. Return the function that gives them back."""
    tracer, in_frames = sys.gettrace(), {frame: frame.f_trace for frame in frames}

    def give_back() -> None:
        Hooks.is_lent = False
        sys.setprofile(None)
        sys.settrace(tracer)
        for frame, hook in in_frames.items():
            frame.f_trace = hook

    Hooks.is_lent = True
    for frame in frames:
        frame.f_trace, frame.f_trace_lines = on_line, True
    sys.setprofile(on_call)
    sys.settrace(on_line)
    return give_back


def _in_new_threads(setter: str, hook: Hook | None) -> None:
    threading = sys.modules.get("threading")
    if hasattr(threading, setter):  # the student may have a module of that name
        getattr(threading, setter)(hook)
