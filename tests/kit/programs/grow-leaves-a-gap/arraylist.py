class ArrayList:
    '''A list on top of an array. Doubles when it is full.'''

    def __init__(self):
        self._data = [None] * 4
        self._size = 0

    def append(self, value):
        '''Adds value to the end'''
        if self._size == len(self._data):
            self._grow()
        self._data[self._size] = value
        self._size += 1

    def _grow(self):
        '''Moves to an array twice as big'''
        bigger = [None] * (2 * len(self._data))
        for i in range(self._size - 1):
            bigger[i] = self._data[i]
        self._data = bigger

    def __len__(self):
        return self._size

    def __getitem__(self, i):
        if i < 0 or i >= self._size:
            raise IndexError("index out of range")
        return self._data[i]

    def __contains__(self, value):
        for i in range(self._size):
            if self._data[i] == value:
                return True
        return False
