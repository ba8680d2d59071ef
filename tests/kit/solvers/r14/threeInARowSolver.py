import threeInARowBoard as tb

def checkDirection(b, r, c, dr, dc):
	cells = []
	while r < b.size and c < b.size:
		cells.append(b.getCell(r, c))
		r = r + dr
		c = c + dc
	okay = True
	if cells.count(tb.WHITE) > b.size // 2 or cells.count(tb.BLUE) > b.size // 2:
		okay = False
	for x, y, z in zip(cells, cells[1:], cells[2:]):
		if x == y and y == z and x != tb.EMPTY:
			okay = False
	return okay

def check(b, r, c):
	return checkDirection(b, r, 0, 0, 1) and checkDirection(b, 0, c, 1, 0)

def findSolution(b):
	k = 0
	while k < b.size ** 2 and b.getCell(k // b.size, k % b.size) != tb.EMPTY:
		k = k + 1
	if k == b.size ** 2:
		solved = True
		for i in range(b.size):
			solved = solved and check(b, i, i)
	else:
		r = k // b.size
		c = k % b.size
		b.setCell(r, c, tb.WHITE)
		solved = check(b, r, c) and findSolution(b)
		if not solved:
			b.setCell(r, c, tb.BLUE)
			solved = check(b, r, c) and findSolution(b)
		if not solved:
			b.setCell(r, c, tb.EMPTY)
	return solved
