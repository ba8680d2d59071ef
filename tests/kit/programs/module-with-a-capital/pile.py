class Pile:
    '''A stack, like the in-tray on my desk.'''

    def __init__(self, room):
        self._items = [None] * room
        self._top = 0

    def push(self, thing):
        '''Put on top.'''
        self._items[self._top] = thing
        self._top =+ 1

    def pop(self):
        '''Take off the top.'''
        self._top -= 1
        return self._items[self._top]

    def is_empty(self):
        return self._top == 0
