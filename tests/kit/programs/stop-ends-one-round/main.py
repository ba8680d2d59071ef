# sudoku lab!!
# i keep the candidates in a string since we cant use sets


class Files:
    # gets the puzzle out of the file
    @staticmethod
    def get(p):
        puz = [None] * 9
        f = open(p)
        for a in range(9):
            puz[a] = [int(w) for w in f.readline().split()]
        f.close()
        return puz

    # shows the answer
    @staticmethod
    def put(puz):
        print("Solved it:")
        for a in range(9):
            out = ""
            for b in range(9):
                out += str(puz[a][b]) + " "
            print(out)


class Look:
    # row as a string
    @staticmethod
    def across(puz, a):
        t = ""
        for b in range(9):
            t += str(puz[a][b])
        return t

    # column as a string
    @staticmethod
    def down(puz, b):
        t = ""
        for a in range(9):
            t += str(puz[a][b])
        return t

    # box as a string
    @staticmethod
    def square(puz, a, b):
        t = ""
        a0 = int(a / 3) * 3
        b0 = int(b / 3) * 3
        for i in range(3):
            for j in range(3):
                t += str(puz[a0 + i][b0 + j])
        return t


class Test:
    # any digit twice?
    @staticmethod
    def doubles(t):
        for ch in "123456789":
            if t.count(ch) > 1:
                return True
        return False

    # true = bad puzzle
    @staticmethod
    def bad(puz):
        for a in range(9):
            if max(puz[a]) > 9:
                return True
        for a in range(9):
            if Test.doubles(Look.across(puz, a)):
                return True
            if Test.doubles(Look.down(puz, a)):
                return True
        for a in (0, 3, 6):
            for b in (0, 3, 6):
                if Test.doubles(Look.square(puz, a, b)):
                    return True
        return False


class Solve:
    # whats left for this spot
    @staticmethod
    def left(puz, a, b):
        cands = "123456789"
        for ch in Look.across(puz, a) + Look.down(puz, b) + Look.square(puz, a, b):
            cands = cands.replace(ch, "")
        return cands

    # the recursion
    @staticmethod
    def go(puz):
        n = 0
        while n < 81 and puz[n // 9][n % 9] != 0:
            n += 1
        if n == 81:
            return True
        a = n // 9
        b = n % 9
        for ch in Solve.left(puz, a, b):
            puz[a][b] = int(ch)
            worked = Solve.go(puz)
            if worked:
                return True
            else:
                puz[a][b] = 0
        return False


def main():
    puz = Files.get(input("puzzle path please: "))
    if Test.bad(puz):
        print("thats invalid, try again")
        main()
    if Solve.go(puz):
        Files.put(puz)
    else:
        print("no solution :(")
    yn = input("keep going? ")
    if yn.lower() == "y" or yn.lower() == "yes":
        main()


main()
