"""A singly linked list, written here because the lab allows no library container."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

Item = Any  # a list can hold anything


class _Node:
    """One item and the link to the next."""

    def __init__(self, item: Item, next_node: _Node | None) -> None:
        self.item = item
        self.next = next_node


class LinkedList:
    """A sequence that grows at either end and shrinks at the front.

    >>> letters = LinkedList("bc")
    >>> letters.push("a")
    >>> letters
    LinkedList(['a', 'b', 'c'])
    >>> letters.pop(), len(letters), "c" in letters
    ('a', 2, True)
    """

    def __init__(self, items: Iterable[Item] = ()) -> None:
        """Make a list of the items, in their order."""
        self._first: _Node | None = None
        self._last: _Node | None = None
        self._length = 0
        for item in items:
            self.append(item)

    def push(self, item: Item) -> None:
        """Add an item at the front. Takes constant time."""
        self._first = _Node(item, self._first)
        if self._last is None:
            self._last = self._first
        self._length += 1

    def append(self, item: Item) -> None:
        """Add an item at the back. Takes constant time."""
        if self._last is None:
            self.push(item)
        else:
            self._last.next = _Node(item, None)
            self._last = self._last.next
            self._length += 1

    def pop(self) -> Item:
        """Remove and return the front item, in constant time. Raises IndexError if empty."""
        node = self._first
        if node is None:
            raise IndexError("pop from an empty LinkedList")
        self._first = node.next
        if self._first is None:
            self._last = None
        self._length -= 1
        return node.item

    def __getitem__(self, index: int) -> Item:
        """Return `items[index]`, counted from 0. Takes linear time. Raises IndexError."""
        for position, item in enumerate(self):
            if position == index:
                return item
        raise IndexError(f"index {index} is outside a LinkedList of length {len(self)}")

    def __len__(self) -> int:
        """Return the number of items. Takes constant time."""
        return self._length

    def __contains__(self, wanted: object) -> bool:
        """Return whether any item equals this one. Takes linear time."""
        return any(item == wanted for item in self)

    def __iter__(self) -> Iterator[Item]:
        """Yield the items from front to back. Each `yield` hands one to the caller's `for` loop."""
        node = self._first
        while node is not None:
            yield node.item
            node = node.next

    def __repr__(self) -> str:
        """Return the call that would make this list."""
        items = ", ".join(repr(item) for item in self)
        return f"LinkedList([{items}])"
