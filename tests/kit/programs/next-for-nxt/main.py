# Sudoku Solver
# Uses a queue for the numbers that still have to be tried


class QNode:
    def __init__(self, val):
        self.val = val
        self.nxt = None


class Queue:
    """first in first out"""

    def __init__(self):
        self.front = None
        self.back = None

    def empty(self):
        return self.front == None

    def enqueue(self, val):
        """goes on the back"""
        n = QNode(val)
        if self.empty():
            self.front = n
        else:
            self.back.next = n
        self.back = n

    def dequeue(self):
        """comes off the front"""
        val = self.front.val
        self.front = self.front.nxt
        return val


class Table:
    """the sudoku table"""

    def __init__(self, filename):
        with open(filename) as fh:
            lines = fh.readlines()
        self.t = [[int(v) for v in lines[i].split()] for i in range(9)]

    def count_row(self, row, v):
        return sum(1 for j in range(9) if self.t[row][j] == v)

    def count_col(self, col, v):
        return sum(1 for i in range(9) if self.t[i][col] == v)

    def count_box(self, row, col, v):
        """how many times v is in this 3x3"""
        total = 0
        for i in range(3):
            for j in range(3):
                if self.t[row // 3 * 3 + i][col // 3 * 3 + j] == v:
                    total += 1
        return total

    def output(self):
        for i in range(9):
            print("Row", "ABCDEFGHI"[i] + ":", *self.t[i])


class Verifier:
    """checks the input"""

    def verify(self, table):
        """False if it is not a legal sudoku"""
        for row in range(9):
            for col in range(9):
                v = table.t[row][col]
                if v > 9:
                    return False
                if v > 0:
                    if table.count_row(row, v) > 1 or table.count_col(col, v) > 1:
                        return False
                    if table.count_box(row, col, v) > 1:
                        return False
        return True


class Filler:
    """fills in the table"""

    def __init__(self, table):
        self.table = table

    def choices(self, row, col):
        """queue of legal numbers"""
        q = Queue()
        tb = self.table
        for v in range(1, 10):
            if tb.count_row(row, v) + tb.count_col(col, v) + tb.count_box(row, col, v) == 0:
                q.enqueue(v)
        return q

    def fill(self, row, col):
        """solve from row, col to the end"""
        if col == 9:
            row = row + 1
            col = 0
        if row == 9:
            return True
        if self.table.t[row][col] != 0:
            return self.fill(row, col + 1)
        q = self.choices(row, col)
        while not q.empty():
            self.table.t[row][col] = q.dequeue()
            if self.fill(row, col + 1):
                return True
            self.table.t[row][col] = 0
        return False


def main():
    """runs the program"""
    more = True
    while more:
        table = Table(input("Name of sudoku file: "))
        while not Verifier().verify(table):
            print("Error: invalid sudoku")
            table = Table(input("Name of sudoku file: "))
        if Filler(table).fill(0, 0):
            table.output()
        else:
            print("Found no solution")
        choice = input("Would you like to continue? ")
        more = choice.upper() == "Y" or choice.upper() == "YES"


if __name__ == "__main__":
    main()
