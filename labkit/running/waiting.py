"""Showing that work goes on, once it has taken long enough for someone to wonder."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

FIRST_WORD = 1.5  # seconds
BETWEEN_WORDS = 3


@dataclass
class Work:
    """What is being done. Change `doing` as the work moves on."""

    doing: str


@contextmanager
def shown(doing: str, start_line: Callable[[], str] = str) -> Iterator[Work]:
    """Say on standard error, every few seconds, what is being done. Quick work says nothing.

    `start_line` returns what must be printed to get to the start of a line.
    """
    work, finished = Work(doing), threading.Event()

    def speak(stream: int) -> None:
        pause = FIRST_WORD
        with suppress(OSError):
            while not finished.wait(pause):
                os.write(stream, f"{start_line()}Still {work.doing} ...\n".encode())
                pause = BETWEEN_WORDS

    try:
        stream = os.dup(2)  # since pytest points the original elsewhere during each check
    except OSError:  # a program with no console
        yield work
        return
    speaker = threading.Thread(target=speak, args=(stream,), daemon=True)
    speaker.start()
    try:
        yield work
    finally:
        finished.set()
        speaker.join()
        os.close(stream)
