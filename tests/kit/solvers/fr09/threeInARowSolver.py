from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def errors(b):
	e = 0
	for i in range(b.size):
		for s in [b.getRow(i), b.getColumn(i)]:
			e += s.count('BBB') + s.count('WWW')
			if s.count('B') > b.size//2: e += 1
			if s.count('W') > b.size//2: e += 1
	return e

def findSolution(b, r=0, c=0):
	if errors(b) > 0: return False
	if c == b.size:
		r, c = r+1, 0
	if r == b.size: return True
	if b.getCell(r,c) != '-':
		return findSolution(b, r, c+1)
	for x in 'BW':
		b.setCell(r,c,x)
		if findSolution(b, r, c+1): return True
	b.setCell(r,c,'-')
	return False
