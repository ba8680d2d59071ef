# one link of the stack
class Node:
    def __init__(self, value, below):
        self.value = value
        self.below = below

# linked stack like the one from lecture
class Stack:
    def __init__(self):
        self.top = None

    # true when there is nothing on it
    def isEmpty(self):
        return self.top is None

    # put a value on top
    def push(self, value):
        node = Node(value, None)
        self.top = node

    # take the top value off
    def pop(self):
        value = self.top.value
        self.top = self.top.below
        return value
