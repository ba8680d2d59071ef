class qnode:
    def __init__(self, v):
        self.v = v
        self.nxt = None


#first in first out
class MyQueue:
    def __init__(self):
        self.front = None
        self.back = None

    def empty(self):
        return self.front == None

    #add at the back
    def enqueue(self, v):
        n = qnode(v)
        if self.empty():
            self.front = n
            self.back = n
        else:
            self.back.nxt = n

    #take from the front
    def dequeue(self):
        v = self.front.v
        self.front = self.front.nxt
        return v
