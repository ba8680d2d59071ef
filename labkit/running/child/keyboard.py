"""Standard input that types the job's lines, one at a time, and reports each request."""

from __future__ import annotations

import builtins
import io
import sys

from labkit.running.child.report import Run, flush, place, send, stop_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keyboard(io.RawIOBase):
    """The raw stream under `sys.stdin`."""

    prompt = ""

    def connect(self) -> None:
        """Take the place of standard input, and of `input`."""
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self), encoding="utf-8")
        builtins.input = self.input

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        file, line = place(sys._getframe())
        send({"read": flush(), "prompt": self.prompt[:1000], "file": file, "line": line})
        typed = Run.job.get("typed", [])
        if Run.lines_read == len(typed):
            stop_here("input")
        data = f"{typed[Run.lines_read]}\n".encode()
        Run.lines_read += 1
        buffer[: len(data)] = data
        return len(data)

    def input(self, prompt: object = "") -> str:
        self.prompt = str(prompt)
        print(prompt, end="")
        line = sys.stdin.readline()
        self.prompt = ""
        return line.rstrip("\n")
