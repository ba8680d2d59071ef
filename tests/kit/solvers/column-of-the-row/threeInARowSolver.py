from threeInARowBoard import BLUE, EMPTY, WHITE, Board

DEBUG = False

#returns true if there are no dashes left
def boardFull(board):
  for i in range(board.size):
    if EMPTY in board.getRow(i):
      return False
  return True

#gets the row of the first dash
def emptyRow(board):
  for i in range(board.size):
    if EMPTY in board.getRow(i):
      return i

#a line that is not done yet
def stillPossible(line, size):
  if "BBB" in line:
    return False
  elif "WWW" in line:
    return False
  elif line.count("B") > size // 2:
    return False
  elif line.count("W") > size // 2:
    return False
  else:
    return True

#a line that is done
def lineCorrect(line):
  return line.count("B") == line.count("W") and "BBB" not in line and "WWW" not in line

def winner(board):
  for i in range(board.size):
    if not lineCorrect(board.getRow(i)):
      return False
  for j in range(board.size):
    if not lineCorrect(board.getColumn(j)):
      return False
  return True

#puts a color down and keeps going
def tryColor(board, i, j, color):
  board.setCell(i, j, color)
  if DEBUG:
    print(board)
  if stillPossible(board.getRow(i), board.size) and stillPossible(board.getColumn(i), board.size):
    return findSolution(board)
  return False

def findSolution(board):
  if boardFull(board):
    return winner(board)
  i = emptyRow(board)
  j = board.getRow(i).index(EMPTY)
  if tryColor(board, i, j, BLUE):
    return True
  if tryColor(board, i, j, WHITE):
    return True
  board.setCell(i, j, EMPTY)
  return False
