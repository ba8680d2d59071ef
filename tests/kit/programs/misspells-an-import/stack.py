# one link of the stack
class Node:
    def __init__(self, value, below):
        self.value = value
        self.below = below


# linked stack like in lecture
class Stack:
    def __init__(self):
        self.top = None

    # put a value on top
    def push(self, value):
        self.top = Node(value, self.top)

    # take the top value off
    def pop(self):
        value = self.top.value
        self.top = self.top.below
        return value

    # true when nothing is left
    def isEmpty(self):
        return self.top is None
