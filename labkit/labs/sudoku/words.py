"""The lab's two messages, in the course's words. In the code they go by their English ones."""

from collections.abc import Iterator, Mapping

from labkit.paths import InUse

_KEYS = {"invalid": "invalid", "no_solution": "no solution"}


def said(message: str) -> str:
    """Return what a program is to print for "invalid" or for "no solution"."""
    return InUse.words.get(message.replace(" ", "_"), message)


class Terms(Mapping[str, str]):
    """Some fixed terms for the feedback's sentences, and the messages by their keys."""

    def __init__(self, fixed: Mapping[str, str]) -> None:
        self._fixed = fixed

    def __getitem__(self, key: str) -> str:
        return said(_KEYS[key]) if key in _KEYS else self._fixed[key]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._fixed, *_KEYS])

    def __len__(self) -> int:
        return len(self._fixed) + len(_KEYS)
