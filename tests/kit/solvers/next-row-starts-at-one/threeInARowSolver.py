import threeInARowBoard as tb

def rowcheck(board,r):
  s=board.getRow(r)
  if s.count(tb.BLUE)>board.size/2: return False
  if s.count(tb.WHITE)>board.size/2: return False
  for a in range(2,board.size):
    if s[a-2]==s[a-1]==s[a]!=tb.EMPTY: return False
  return True

def colcheck(board,c):
  t=board.getColumn(c)
  if t.count(tb.BLUE)>board.size/2: return False
  if t.count(tb.WHITE)>board.size/2: return False
  for a in range(2,board.size):
    if t[a-2]==t[a-1]==t[a]!=tb.EMPTY: return False
  return True

def helper(board,r,c):
  if c==board.size:
    r=r+1
    c=1
  if r==board.size:
    for a in range(board.size):
      if not rowcheck(board,a) or not colcheck(board,a): return False
    return True
  if board.getCell(r,c)!=tb.EMPTY:
    return helper(board,r,c+1)
  board.setCell(r,c,tb.BLUE)
  if rowcheck(board,r) and colcheck(board,c) and helper(board,r,c+1):
    return True
  board.setCell(r,c,tb.WHITE)
  if rowcheck(board,r) and colcheck(board,c) and helper(board,r,c+1):
    return True
  board.setCell(r,c,tb.EMPTY)
  return False

def findSolution(board):
  return helper(board,0,0)
