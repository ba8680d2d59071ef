class Stack:
    """
    Purpose: array based stack.
    """

    def __init__(self, capacity):
        self.__items = [0] * capacity
        self.__top = -1

    def push(self, item):
        """
        Puts item on top.
        """
        self.__top += 1
        self.__items[self.__top] = item

    def pop(self):
        """
        Returns: the top item, which is removed
        """
        item = self.__items[self.__top]
        self.__top -= 1

    def is_empty(self):
        return self.__top == -1
