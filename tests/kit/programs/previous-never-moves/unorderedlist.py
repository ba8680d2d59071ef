# my list from lab 3

class Node:
    """one link"""
    def __init__(self, initdata):
        self.data = initdata
        self.next = None

    def getData(self):
        return self.data

    def getNext(self):
        return self.next

    def setNext(self, newnext):
        self.next = newnext


class UnorderedList:
    """singly linked list"""
    def __init__(self):
        self.head = None

    def isEmpty(self):
        return self.head == None

    def add(self, item):
        """adds at the front"""
        temp = Node(item)
        temp.setNext(self.head)
        self.head = temp

    def search(self, item):
        """is item in the list"""
        current = self.head
        found = False
        while current != None and not found:
            if current.getData() == item:
                found = True
            else:
                current = current.getNext()
        return found

    def remove(self, item):
        """takes item out"""
        current = self.head
        previous = None
        while current != None and current.getData() != item:
            current = current.getNext()
        if current == None:
            return
        if previous == None:
            self.head = current.getNext()
        else:
            previous.setNext(current.getNext())

    def pop(self):
        """removes and returns the front"""
        item = self.head.getData()
        self.head = self.head.getNext()
        return item
