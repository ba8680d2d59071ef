from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = [BLUE, WHITE];

hasTriple = lambda line: (BLUE * 3 in line) or (WHITE * 3 in line);

def isOverLimit(line):
  half = len(line) / 2;
  blues = list(filter(lambda ch: ch == BLUE, line));
  whites = list(filter(lambda ch: ch == WHITE, line));
  return len(blues) > half or len(whites) > half;

def isValidLine(line):
  return not hasTriple(line) and not isOverLimit(line);

# @returns {row, col} or None
def getNextCell(board):
  for row in range(board.size):
    col = board.getRow(row).find(EMPTY);
    if (col != -1):
      return { "row": row, "col": col };
  return None;

def getAllLines(board):
  lines = [];
  for i in range(board.size):
    lines.push(board.getRow(i));
    lines.push(board.getColumn(i));
  return lines;

def findSolution(board):
  cell = getNextCell(board);
  if (cell is None):
    return all(map(isValidLine, getAllLines(board)));

  for color in COLORS:
    board.setCell(cell["row"], cell["col"], color);
    # print("trying", cell, color);
    rowOk = isValidLine(board.getRow(cell["row"]));
    colOk = isValidLine(board.getColumn(cell["col"]));
    if (rowOk and colOk and findSolution(board)):
      return True;

  board.setCell(cell["row"], cell["col"], EMPTY);
  return False;
