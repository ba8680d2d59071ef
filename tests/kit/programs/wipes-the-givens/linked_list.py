class Node:
    def __init__(self, data=None, next=None):
        self.data = data
        self.next = next


class LinkedList:
    # singly linked list
    def __init__(self):
        self.head = None

    def insert_at_end(self, data):
        # if its empty the new node is the head
        if self.head is None:
            self.head = Node(data, None)
            return
        itr = self.head
        while itr.next:
            itr = itr.next
        itr.next = Node(data, None)

    def remove_by_value(self, data):
        # does nothing if its not there
        if self.head is None:
            return
        if self.head.data == data:
            self.head = self.head.next
            return
        itr = self.head
        while itr.next:
            if itr.next.data == data:
                itr.next = itr.next.next
                break
            itr = itr.next

    def get_length(self):
        # walk and count
        count = 0
        itr = self.head
        while itr:
            count += 1
            itr = itr.next
        return count

    def get_at(self, index):
        itr = self.head
        for _ in range(index - 1):
            itr = itr.next
        return itr.data
