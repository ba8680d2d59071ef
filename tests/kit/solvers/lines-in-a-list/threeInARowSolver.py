from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def lines(b):
  L = []
  for i in range(b.size):
    L.append(b.getRow(i))
    L.append(b.getColumn(i))
  return L

def legal(b):
  h = b.size // 2
  for s in lines(b):
    if s.find("BBB") > 0 or s.find("WWW") > 0:
      return False
    if s.count("B") > h or s.count("W") > h:
      return False
  return True

def findSolution(board):
  if not legal(board):
    return False
  for r in range(board.size):
    for c in range(board.size):
      if board.getCell(r,c) == EMPTY:
        board.setCell(r,c,BLUE)
        if findSolution(board):
          return True
        board.setCell(r,c,WHITE)
        return findSolution(board)
        board.setCell(r,c,EMPTY)
        return False
  return True
