class Stack:
    """Linked stack; each link is a pair (value, rest)."""

    def __init__(self):
        self._top = None

    def push(self, value):
        """Put value on top."""
        self._top = (value, self._top)

    def pop(self):
        """Remove and return the top value."""
        value, self._top = self._top
        return value

    def is_empty(self):
        """True when nothing is left."""
        return self._top is None
