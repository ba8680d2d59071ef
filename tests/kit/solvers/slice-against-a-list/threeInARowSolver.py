from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def valid(l):
  half = len(l)//2
  if l.count(BLUE) > half or l.count(WHITE) > half:
    return False
  for i in range(len(l)-2):
    if l[i:i+3] == [BLUE]*3 or l[i:i+3] == [WHITE]*3:
      return False
  return True

def validboard(board):
  for i in range(board.size):
    if not (valid(board.getRow(i)) and valid(board.getColumn(i))):
      return False
  return True

def findSolution(board):
  if not validboard(board):
    return False
  for i in range(board.size):
    for j in range(board.size):
      if board.getCell(i,j) == EMPTY:
        for color in [BLUE,WHITE]:
          board.setCell(i,j,color)
          if findSolution(board):
            return True
        board.setCell(i,j,EMPTY)
        return False
  return True
