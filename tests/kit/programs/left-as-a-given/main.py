import sys

N = 9


class BitSet:
    # set of small numbers kept in one int
    def __init__(self):
        self.bits = 0

    def add(self, n):
        self.bits |= 1 << n

    def discard(self, n):
        # switch the bit off
        self.bits &= ~(1 << n)

    def has(self, n):
        return (self.bits >> n) & 1 == 1


class Ledger:
    # remembers which digits each row / col / box has
    def __init__(self):
        self.rows = [BitSet() for _ in range(N)]
        self.cols = [BitSet() for _ in range(N)]
        self.boxes = [BitSet() for _ in range(N)]

    def box_of(self, i):
        return i // 27 * 3 + i % N // 3

    def free(self, i, d):
        # d not used around square i
        return not (self.rows[i // N].has(d) or self.cols[i % N].has(d) or self.boxes[self.box_of(i)].has(d))

    def take(self, i, d):
        # record d
        self.rows[i // N].add(d)
        self.cols[i % N].add(d)
        self.boxes[self.box_of(i)].add(d)

    def give_back(self, i, d):
        # forget d
        self.rows[i // N].discard(d)
        self.cols[i % N].discard(d)
        self.boxes[self.box_of(i)].discard(d)


class Game:
    # 81 squares in one array
    def __init__(self, text):
        self.sq = [int(t) for t in text.split()]
        self.led = Ledger()

    def setup(self):
        # enter the givens, False if they break a rule
        for i in range(81):
            d = self.sq[i]
            if d == 0:
                continue
            if d > N or not self.led.free(i, d):
                return False
            self.led.take(i, d)
        return True

    def fill(self, i):
        # solve from square i on
        if i == 80:
            return True
        if self.sq[i] != 0:
            return self.fill(i + 1)
        for d in range(1, N + 1):
            if self.led.free(i, d):
                self.sq[i] = d
                self.led.take(i, d)
                if self.fill(i + 1):
                    return True
                self.led.give_back(i, d)
        return False

    def dump(self):
        for i in range(0, 81, N):
            print(*self.sq[i:i + N])


while True:
    with open(input("File name: ")) as fp:
        g = Game(fp.read())
    if not g.setup():
        print("Invalid!")
        continue
    if g.fill(0):
        g.dump()
    else:
        print("No solution!")
    more = input("More? ")
    if more not in ("Y", "y", "yes"):
        sys.exit()
