class RingQueue:
    '''First in, first out, in a circular array.'''
    def __init__(self, capacity):
        self.slots = [0] * capacity
        self.front = 0
        self.count = 0

    def enqueue(self, x):
        '''add at the back'''
        self.slots[(self.front + self.count) % len(self.slots)] = x
        self.count += 1

    def dequeue(self):
        '''remove from the front'''
        x = self.slots[self.front]
        self.front = (self.front + 1) % len(self.slots)
        self.count -= 1
        return x

    def __len__(self):
        return self.count
