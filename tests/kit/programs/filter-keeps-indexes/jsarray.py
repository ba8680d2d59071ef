# a small version of the JS Array
class JsArray:
    def __init__(self):
        self.items = [None] * 27
        self.length = 0

    # add to the end
    def push(self, item):
        self.items[self.length] = item
        self.length += 1

    # position of item, or -1
    def indexOf(self, item):
        i = 0
        while (i < self.length):
            if (self.items[i] == item):
                return i
            i += 1
        return -1

    # is item in here
    def includes(self, item):
        return self.indexOf(item) != -1

    # new array with the items that pass fn
    def filter(self, fn):
        result = JsArray()
        for i in range(self.length):
            if (fn(self.items[i])):
                result.push(i)
        return result
