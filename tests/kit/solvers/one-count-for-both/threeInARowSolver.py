from threeInARowBoard import Board, BLUE, WHITE, EMPTY

def check(b, r, c):
	size = b.size
	# count the row
	nb = 0
	nw = 0
	for j in range(size):
		if b.getCell(r,j) == BLUE:
			nb += 1
		if b.getCell(r,j) == WHITE:
			nw += 1
	if nb > size/2 or nw > size/2:
		return False
	# count the col
	for i in range(size):
		if b.getCell(i,c) == BLUE:
			nb += 1
		if b.getCell(i,c) == WHITE:
			nw += 1
	if nb > size/2 or nw > size/2:
		return False
	# threes
	for k in range(size-2):
		x = b.getCell(r,k)
		if x != EMPTY and x == b.getCell(r,k+1) and x == b.getCell(r,k+2):
			return False
		y = b.getCell(k,c)
		if y != EMPTY and y == b.getCell(k+1,c) and y == b.getCell(k+2,c):
			return False
	return True

def full(b):
	for i in range(b.size):
		if EMPTY in b.getRow(i):
			return False
	return True

def getNext(b):
	for i in range(b.size):
		for j in range(b.size):
			if b.getCell(i,j) == EMPTY:
				return [i,j]

def findSolution(board):
	if full(board):
		for d in range(board.size):
			if not check(board,d,d):
				return False
		return True
	p = getNext(board)
	colors = [BLUE, WHITE]
	for t in range(2):
		board.setCell(p[0],p[1],colors[t])
		if check(board,p[0],p[1]):
			res = findSolution(board)
			if res:
				return True
	board.setCell(p[0],p[1],EMPTY)
	return False
