from threeInARowBoard import BLUE, EMPTY, WHITE, Board

tries = 0

def isFull(board):
	return EMPTY not in str(board)

def getNext(board):
	for rowNum in range(board.size):
		theRow = board.getRow(rowNum)
		if EMPTY in theRow:
			return rowNum, theRow.index(EMPTY)

def noTriples(cells):
	for i in range(1, len(cells) - 1):
		if cells[i] != EMPTY:
			if cells[i-1] == cells[i] and cells[i+1] == cells[i]:
				return False
	return True

def countsOk(cells):
	tally = {BLUE: 0, WHITE: 0, EMPTY: 0}
	for cell in cells:
		tally[cell] += 1
	return abs(tally[BLUE] - tally[WHITE]) <= tally[EMPTY]

def passes(cells):
	return noTriples(cells) and countsOk(cells)

def findSolution(board):
	global tries
	if isFull(board):
		for i in range(board.size):
			if not passes(board.getRow(i)) or not passes(board.getColumn(i)):
				return False
		return True
	else:
		rowNum, colNum = getNext(board)
		for guess in [BLUE, WHITE]:
			tries += 1
            board.setCell(rowNum, colNum, guess)
			if passes(board.getRow(rowNum)) and passes(board.getColumn(colNum)):
				answer = findSolution(board)
				if answer:
					return True
		board.setCell(rowNum, colNum, EMPTY)
		return False
