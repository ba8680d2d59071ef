class MyQueue:
    # circular array queue, 9 is the most we ever need

    def __init__(self):
        self.arr = [0] * 9
        self.front = 0
        self.n = 0

    def enqueue(self, x):
        # add at the back
        back = (self.front + self.n) % 9
        self.arr[back] = x
        self.n += 1

    def dequeue(self):
        # remove from the front
        x = self.arr[self.front]
        self.front = (self.front + 1) % 9
        return x

    def __len__(self):
        return self.n
