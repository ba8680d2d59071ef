#!/usr/bin/env python3
import sys
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

INFILE = "boards/example-6x6.in"


def bad(s):
    return "BBB" in s or "WWW" in s or s.count("B") > 3 or s.count("W") > 3


def run(buf):
    i = buf.find("-")
    if i == -1:
        for k in range(0, 36, 6):
            print(buf[k:k + 6])
        sys.exit(0)
    for ch in "BW":
        tmp = buf[:i] + ch + buf[i + 1:]
        start = i - i % 6
        if not bad(tmp[start:start + 6]) and not bad(tmp[i % 6::6]):
            run(tmp)


def findSolution(board):
    buf = "".join(str(board).split("\n")[1:])
    run(buf)
    print("no solution", file=sys.stderr)
    sys.exit(1)
