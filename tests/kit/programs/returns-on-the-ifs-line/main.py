import sys

class IO:
  """in/out"""
  @staticmethod
  def rd(p):
    """load"""
    t = open(p).read().split()
    return [[int(t[9*i+j]) for j in range(9)] for i in range(9)]
  @staticmethod
  def wr(m):
    for l in m: print(" ".join(map(str, l)))

class Chk:
  """rules"""
  @staticmethod
  def one(m, i, j):
    """cell ok?"""
    v = m[i][j]
    if m[i].count(v) > 1: return False
    if sum(m[k][j] == v for k in range(9)) > 1: return False
    p, q = i - i%3, j - j%3
    return sum(m[p+a][q+b] == v for a in range(3) for b in range(3)) == 1
  @staticmethod
  def every(m):
    """board ok?"""
    for i in range(9):
      for j in range(9):
        if m[i][j] > 9: return False
        if m[i][j] and not Chk.one(m, i, j): return False
    return True

class Bt:
  """backtrack"""
  @staticmethod
  def f(m, n):
    """n = cell no."""
    while n < 81 and m[n//9][n%9]: n += 1
    if n == 81: return True
    i, j = n//9, n%9
    for v in range(1, 10):
      m[i][j] = v
      if Chk.one(m, i, j): return Bt.f(m, n+1)
    m[i][j] = 0
    return False

while 1:
  m = IO.rd(input("path: "))
  if not Chk.every(m):
    print("invalid")
    continue
  if Bt.f(m, 0): IO.wr(m)
  else: print("no solution")
  if input("again: ").lower() not in ("y", "yes"): sys.exit()
