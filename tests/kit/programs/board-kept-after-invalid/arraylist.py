class ArrayList:
    '''list that doubles when it is full'''

    def __init__(self):
        self.items = [None] * 4
        self.n = 0

    def __len__(self):
        return self.n

    def __getitem__(self, i):
        if i >= self.n:
            raise IndexError("out of range")
        return self.items[i]

    def grow(self):
        '''move to an array twice as long'''
        bigger = [None] * (2 * len(self.items))
        for i in range(self.n):
            bigger[i] = self.items[i]
        self.items = bigger

    def push_back(self, x):
        '''add at the end'''
        if self.n == len(self.items):
            self.grow()
        self.items[self.n] = x
        self.n += 1

    def find(self, x):
        '''index of x or -1'''
        for i in range(self.n):
            if self.items[i] == x:
                return i
        return -1

    def erase(self, x):
        '''take x out if it is there'''
        where = self.find(x)
        if where == -1:
            return
        for i in range(where, self.n - 1):
            self.items[i] = self.items[i + 1]
        self.n -= 1
