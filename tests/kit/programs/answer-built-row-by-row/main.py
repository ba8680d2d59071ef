# The puzzle is kept as one long sequence of 81 letters (same idea as DNA in lab 2)

class Reader:
    # file -> sequence, numbers that are too big become X
    @staticmethod
    def read(path):
        seq = ""
        with open(path) as f:
            for word in f.read().split():
                if int(word) > 9:
                    seq += "X"
                else:
                    seq += word
        return seq


class Cutter:
    # cuts pieces out of the sequence
    @staticmethod
    def row(seq, n):
        return seq[n * 9:n * 9 + 9]

    @staticmethod
    def col(seq, n):
        return seq[n::9]

    # boxes are numbered 0-8
    @staticmethod
    def box(seq, n):
        s = n // 3 * 27 + n % 3 * 3
        return seq[s:s + 3] + seq[s + 9:s + 12] + seq[s + 18:s + 21]


class Proofreader:
    # looks for errors in the input
    @staticmethod
    def good(seq):
        if "X" in seq:
            return False
        for n in range(9):
            for d in "123456789":
                if Cutter.row(seq, n).count(d) > 1:
                    return False
                if Cutter.col(seq, n).count(d) > 1:
                    return False
                if Cutter.box(seq, n).count(d) > 1:
                    return False
        return True


class Mutator:
    # changes one letter at a time until it is complete
    def __init__(self):
        self.answer = ""

    # recursive part
    def search(self, seq):
        if seq == "":
            return True
        piece = seq[:9]
        for d in "123456789":
            if d not in piece:
                piece = piece.replace("0", d, 1)
        self.answer += piece
        return self.search(seq[9:])


while True:
    sequence = Reader.read(input("puzzle file? "))
    if not Proofreader.good(sequence):
        print("invalid puzzle")
        continue
    m = Mutator()
    if m.search(sequence):
        for k in range(9):
            print(" ".join(Cutter.row(m.answer, k)))
    else:
        print("no solution")
    reply = input("continue? ")
    if reply.lower() not in ("y", "yes"):
        break
