"""Saying in words how a run ended."""

import platform

from labkit.running.process import Limits
from labkit.running.trace import Ending

_OF_SYNTAX = ("SyntaxError", "IndentationError", "TabError")


def what_happened(ending: Ending, limits: Limits, function: str, symbols: str) -> str:
    """Return words to follow the name of the function or program that this befell."""
    message = " ".join(ending.message.split())
    if ending.error in _OF_SYNTAX:
        message += f" (in Python {platform.python_version()})"
    if ending.is_endless:
        return f"did not finish: a loop came round again with {message}, so it never ends"
    return {
        "error": f"crashed with {message}",
        "time": "did not finish in its time, and was stopped",
        "output": f"printed over {limits.output_mb:g} MB and was stopped",
        "memory": f"used over {limits.memory_mb:g} MB of memory and was stopped",
        "placements": "went on past the limit of placements and was stopped",
        "steps": "went on past the limit of steps and was stopped",
        "rereading": "read the same file again and again, without asking for another path",
        "input": "asked for input, which the checks do not type",
        "exit": "exited (sys.exit, exit or os._exit) before its work was done",
        "finished": "ended before its work was done",
        "missing": f"defines no function named {function}",
        "damage": f"left cells that hold none of {', '.join(symbols)}",
    }.get(ending.kind, f"made Python itself stop ({message})")
