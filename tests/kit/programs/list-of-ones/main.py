from mylist import MyList


class Board:
    """a MyList of 9 MyLists"""

    def __init__(self, path):
        self.rows = MyList()
        with open(path) as f:
            for line in f:
                row = MyList()
                for piece in line.split():
                    row.append(int(piece))
                self.rows.append(row)

    def blanks(self):
        """where the zeros are, in reading order"""
        places = MyList()
        for r in range(9):
            for c in range(9):
                if self.rows[r][c] == 0:
                    places.append((r, c))
        return places

    def print_out(self):
        for r in range(9):
            print(" ".join(str(self.rows[r][c]) for c in range(9)))


class Logic:
    """knows the rules"""

    def __init__(self, board):
        self.rows = board.rows

    def others(self, r, c):
        """numbers in the same row, column and box"""
        nums = MyList()
        for k in range(9):
            if k != c:
                nums.append(self.rows[r][k])
            if k != r:
                nums.append(self.rows[k][c])
        for i in range(r - r % 3, r - r % 3 + 3):
            for j in range(c - c % 3, c - c % 3 + 3):
                if i != r or j != c:
                    nums.append(self.rows[i][j])
        return nums

    def candidates(self, r, c):
        nums = self.others(r, c)
        result = MyList()
        for n in range(1, 10):
            if n not in nums:
                result.append(n)
        return result

    def check(self):
        """is the starting board allowed"""
        for r in range(9):
            for c in range(9):
                n = self.rows[r][c]
                if n > 9:
                    return False
                if n != 0 and n in self.others(r, c):
                    return False
        return True


class Player:
    """fills in the blanks one at a time"""

    def __init__(self, board):
        self.board = board
        self.logic = Logic(board)
        self.blanks = board.blanks()

    def play(self, done):
        """done = how many blanks are filled so far"""
        if done == len(self.blanks):
            return True
        r, c = self.blanks[done]
        for n in self.logic.candidates(r, c):
            self.board.rows[r][c] = n
            if self.play(done + 1):
                return True
            self.board.rows[r][c] = 0
        return False


def main():
    """asks for files until told to stop"""
    while True:
        board = Board(input("Enter path: "))
        if Logic(board).check():
            if Player(board).play(0):
                board.print_out()
            else:
                print("Sorry, no solution")
            response = input("Continue? Y/N ")
            if response not in ["Y", "y", "yes"]:
                break
        else:
            print("Sorry, invalid puzzle")


if __name__ == "__main__":
    main()
