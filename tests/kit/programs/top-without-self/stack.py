class Node:
    def __init__(self, data):
        self.data = data
        self.next = None


class Stack:
    """LIFO - last in first out, like a stack of plates"""

    def __init__(self):
        self.top = None
        self.height = 0

    def is_empty(self):
        return self.height == 0

    def push(self, data):
        """put a plate on top"""
        new_node = Node(data)
        new_node.next = self.top
        top = new_node
        self.height += 1

    def pop(self):
        """take the top plate off"""
        temp = self.top
        self.top = self.top.next
        self.height -= 1
        return temp.data
