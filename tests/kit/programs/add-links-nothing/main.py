class Node:
    # node for list
    def __init__(self, data):
        self.data = data
        self.next = None


class List:
    # linked list, not sure this is right
    def __init__(self):
        self.head = None

    def add(self, data):
        cur = self.head
        while cur != None:
            cur = cur.next
        cur = Node(data)

    def get(self, i):
        cur = self.head
        for k in range(i):
            cur = cur.next
        return cur.data


class Board:
    # list of lists
    def __init__(self, path):
        self.rows = List()
        for line in open(path):
            row = List()
            for w in line.split():
                row.add(int(w))
            self.rows.add(row)

    def show(self):
        for r in range(9):
            for c in range(9):
                print(self.rows.get(r).get(c), end=" ")
            print()

    # row check
    def repeats(self, r):
        row = self.rows.get(r)
        for a in range(9):
            for b in range(a):
                if row.get(a) != 0 and row.get(a) == row.get(b):
                    return True
        return False


class Solver:
    # will do this when the list works
    def solve(self, board):
        pass


board = Board(input("Puzzle: "))
for r in range(9):
    if board.repeats(r):
        print("invalid")
Solver().solve(board)
board.show()
