# linked list, mostly from a tutorial site
class Node:
    def __init__(self, data):
        self.data = data
        self.next = None


class LinkedList:
    """singly linked list"""

    def __init__(self):
        self.head = None

    def insertAtEnd(self, data):
        """Add a node at the end"""
        new_node = Node(data)
        if self.head is None:
            self.head = new_node
            return
        last = self.head
        while last.next:
            last = last.next
        last.next = new_node

    def deleteNode(self, key):
        """Delete the first occurrence of key"""
        temp = self.head
        if temp is not None and temp.data == key:
            temp = temp.next
            return
        prev = None
        while temp is not None:
            if temp.data == key:
                break
            prev = temp
            temp = temp.next
        if temp == None:
            return
        prev.next = temp.next

    def printList(self):
        """Utility function to print the list"""
        temp = self.head
        while temp:
            print(temp.data)
            temp = temp.next
