"""Linked list from week 5."""


class Link:
    """One value and an arrow."""

    def __init__(self, value, rest):
        self.value = value
        self.rest = rest


class Chain:
    """A singly linked list."""

    def __init__(self):
        self.first = None

    def add_front(self, value):
        """Put a value at the start."""
        self.first = Link(value, self.first)

    def has(self, value):
        """Is the value in the list?"""
        here = self.first
        while here is not None:
            if here == value:
                return True
            here = here.rest
        return False

    def cross_out(self, value):
        """Take the value out if it is there."""
        before = None
        here = self.first
        while here is not None:
            if here.value == value:
                if before is None:
                    self.first = here.rest
                else:
                    before.rest = here.rest
                return
            before = here
            here = here.rest

    def __iter__(self):
        here = self.first
        while here is not None:
            yield here.value
            here = here.rest
