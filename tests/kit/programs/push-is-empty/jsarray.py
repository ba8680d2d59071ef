class JsArray:
    """The bits of Array.prototype that I need."""

    def __init__(self):
        self.slots = [None] * 4
        self.length = 0

    def push(self, item):
        pass

    def at(self, index):
        return self.slots[index]

    def indexOf(self, item):
        # -1 when not found
        pass

    def includes(self, item):
        return self.indexOf(item) != -1
