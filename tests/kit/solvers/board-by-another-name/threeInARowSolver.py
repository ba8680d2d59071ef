# úloha 4, tři v řadě
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def bezTrojice(rada):
    return BLUE * 3 not in rada or WHITE * 3 not in rada


def res(deska, pozice, radky, sloupce):
    n = deska.size
    while pozice < n * n and deska.isGiven(pozice // n, pozice % n):
        pozice += 1
    if pozice == n * n:
        for i in range(n):
            for rada in (deska.getRow(i), deska.getColumn(i)):
                if rada.count(BLUE) != n // 2 or not bezTrojice(rada):
                    return False
        return True
    r = pozice // n
    s = pozice % n
    for barva in (BLUE, WHITE):
        deska.setCell(r, s, barva)
        radky[r][barva] += 1
        sloupce[s][barva] += 1
        if radky[r][barva] <= n // 2 and sloupce[s][barva] <= n // 2:
            if bezTrojice(deska.getRow(r)) and bezTrojice(deska.getColumn(s)):
                if res(deska, pozice + 1, radky, sloupce):
                    return True
        radky[r][barva] -= 1
    deska.setCell(r, s, EMPTY)
    return False


def findSolution(board):
    # I am remembering counts of colors, so it is more fast
    radky = [{BLUE: 0, WHITE: 0} for _ in range(board.size)]
    sloupce = [{BLUE: 0, WHITE: 0} for _ in range(board.size)]
    for r in range(board.size):
        for s in range(board.size):
            barva = board.getCell(r, s)
            if barva != EMPTY:
                radky[r][barva] += 1
                sloupce[s][barva] += 1
    res(board, 0, radky, sloupce)
