from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def findSolution(board):
  n = board.size

  def bad(s):
    if s.count('B') > n//2 or s.count('W') > n//2: return True
    return s.find('BBB') != -1 or s.find('WWW') != -1

  def go(p):
    while p < n*n and board.getCell(p//n, p%n) != '-':
      p += 1
    if p == n*n:
      return not any(bad(board.getRow(i)) and bad(board.getColumn(i)) for i in range(n))
    r, c = p/n, p%n
    for x in 'WB':
      board.setCell(r, c, x)
      if bad(board.getRow(r)) or bad(board.getColumn(c)):
        continue
      if go(p+1): return True
    board.setCell(r, c, ' ')
    return False

  return go(0)
