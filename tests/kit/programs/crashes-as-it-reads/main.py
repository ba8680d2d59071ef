class Node:
    def __init__(self, data):
        self.data = data
        self.next = None


# linked list to store the rows since we cant use lists
class MyList:
    def __init__(self):
        self.head = None

    # add to the end
    def add(self, data):
        if self.head == None:
            self.head = Node(data)
            return
        cur = self.head
        while cur != None:
            cur = cur.next
        cur.next = Node(data)

    # get by index
    def get(self, i):
        cur = self.head
        for k in range(i):
            cur = cur.next
        return cur


# the board is a list of lists
class Board:
    def __init__(self, path):
        self.rows = MyList()
        for line in open(path):
            row = MyList()
            for word in line.split():
                row.add(int(word))
            self.rows.add(row)

    def show(self):
        for r in range(9):
            for c in range(9):
                print(self.rows.get(r).get(c), end=" ")
            print()


# will do this when the list works
class Solver:
    def solve(self, board):
        return False


board = Board(input("Path: "))
board.show()
