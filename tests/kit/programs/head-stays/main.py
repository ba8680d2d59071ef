from linked import *


class Cell:
    """one square"""

    def __init__(self, r, c, val):
        self.r = r
        self.c = c
        self.box = r // 3 * 3 + c // 3
        self.val = val

    def touches(self, o):
        """same row col or box"""
        if o is self:
            return False
        return self.r == o.r or self.c == o.c or self.box == o.box


class Grid:
    """81 cells"""

    def __init__(self, fname):
        nums = open(fname).read().split()
        self.cells = [Cell(i // 9, i % 9, int(nums[i])) for i in range(81)]

    def bad(self):
        """true if the file breaks the rules"""
        for a in self.cells:
            if a.val > 9:
                return True
            for b in self.cells:
                if a.val != 0 and a.val == b.val and a.touches(b):
                    return True
        return False

    def candidates(self, cell):
        """start with all and cross out"""
        ll = LinkedList()
        for d in range(1, 10):
            ll.insertAtEnd(d)
        for o in self.cells:
            if o.val != 0 and cell.touches(o):
                ll.deleteNode(o.val)
        # ll.printList()
        return ll

    def out(self):
        for x in self.cells:
            print(x.val, end=" ")
            if x.c == 8:
                print()


class Game:
    """runs it"""

    def search(self):
        """backtracking"""
        cell = None
        for x in self.grid.cells:
            if x.val == 0:
                cell = x
                break
        if cell == None:
            return True
        node = self.grid.candidates(cell).head
        while node != None:
            cell.val = node.data
            if self.search():
                return True
            cell.val = 0
            node = node.next
        return False

    def play(self):
        while 1:
            self.grid = Grid(input("Puzzle file: "))
            if self.grid.bad():
                print("invalid data, try again")
                continue
            if self.search():
                self.grid.out()
            else:
                print("no solution")
            ans = input("Continue? ").lower()
            if ans == "y" or ans == "yes":
                continue
            break


Game().play()
