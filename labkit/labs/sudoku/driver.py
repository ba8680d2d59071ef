"""In the child process: running a whole program, as Python would from the command line."""

from __future__ import annotations

import os
import runpy
import sys
from types import ModuleType

from labkit.running.child.code import code_of
from labkit.running.child.report import HOME, Run, flush, stop


def drive() -> None:
    """Run the student's file or package to its end."""
    entry = Run.job["entry"]
    sys.argv = [entry]
    if entry.endswith("/__main__.py"):
        sys.path.insert(1, os.path.join(HOME, os.path.dirname(entry)))
        runpy.run_module(os.path.dirname(entry), run_name="__main__", alter_sys=True)
    else:
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = os.path.join(HOME, entry)
        with open(main.__file__, "rb") as file:
            code = code_of(file.read(), main.__file__)
        exec(code, vars(main))
    if threading := sys.modules.get("threading"):
        for thread in getattr(threading, "enumerate", list)():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    flush()
    stop("finished")
