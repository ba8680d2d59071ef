class Link:
    # one node
    def __init__(self, value, rest):
        self.value = value
        self.rest = rest

class Chain:
    # linked stack
    def __init__(self):
        self.top = None
    def push(self, v):
        self.top = Link(v, self.top)
    def pop(self):
        # take the top one
        v = self.top.value
        self.top = self.top.rest
        return v
    def empty(self):
        return self.top is None
