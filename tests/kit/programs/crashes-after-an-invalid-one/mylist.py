# adapted from my linked list homework

class Node:
    def __init__(self, data):
        self.data = data
        self.next = None


class MyList:
    """singly linked list"""
    def __init__(self):
        self.head = None

    def add_end(self, data):
        """adds to the end"""
        new_node = Node(data)
        if self.head == None:
            self.head = new_node
            return
        cur = self.head
        while cur.next != None:
            cur = cur.next
        cur.next = new_node

    def find(self, data):
        """True if it is in the list"""
        cur = self.head
        while cur != None:
            if cur.data == data:
                return True
            cur = cur.next
        return False

    def delete(self, data):
        """takes it out if it is there"""
        prev = None
        cur = self.head
        while cur != None:
            if cur.data == data:
                if prev == None:
                    self.head = cur.next
                else:
                    prev.next = cur.next
                return
            prev = cur
            cur = cur.next
