class StackNode:
    def __init__(self, data, below):
        self.data = data
        self.below = below


class Stack:
    '''linked stack from the brackets lab'''
    def __init__(self):
        self.top = None

    def push(self, data):
        '''put on top'''
        self.top = StackNode(data, self.top)

    def pop(self):
        '''take off the top'''
        node = self.top
        self.top = node.below
        return node.data

    def is_empty(self):
        '''nothing left'''
        return self.top is None
