from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = [BLUE, WHITE];

# @param {Board} board
# @returns {{row, col} | null}
def getNextCell(board):
  for i in range(0, board.size):
    idx = board.getRow(i).find(EMPTY);
    if (idx != -1):
      return { "row": i, "col": idx };
  return None;

# @param {string} line
# @returns {boolean}
def isValid(line):
  for color in COLORS:
    matches = list(filter(lambda x: x == color, line));
    if (len(matches) > len(line) / 2):
      return False;
    if (color * 3 in line):
      return False;
  return True;

def isSolved(board):
  rows = list(map(board.getRow, range(board.size)));
  cols = list(map(board.getColumn, range(board.size)));
  return all(map(isValid, rows + cols));

def findSolution(board):
  cell = getNextCell(board);
  if (cell == None):
    return isSolved(board);

  for color in COLORS:
    board.setCell(cell["row"], cell["col"], color);
    rowOk = isValid(board.getRow(cell["row"]));
    colOk = isValid(board.getColumn(cell["col"]));
    if (rowOk and colOk):
      result = findSolution(board);
      if (result == True):
        return True;

  board.setCell(cell.row, cell.col, EMPTY);
  return False;
