import sys
sys.setrecursionlimit(5000)  # just in case


class ListNode:
  def __init__(self, val=0, next=None):
    self.val = val
    self.next = next


# sorted linked list, lab 5
class SortedList:
  def __init__(self):
    self.head = None

  # keeps smallest first
  def insert(self, val):
    if self.head is None or val < self.head.val:
      self.head = ListNode(val, self.head)
      return
    p = self.head
    while p.next is not None and p.next.val < val:
      p = p.next
    p.next = ListNode(val, p.next)

  # recursive search
  def find(self, val, p):
    if p is None or p.val > val:
      return False
    if p.val == val:
      return True
    return self.find(val, p.next)

  def has(self, val):
    return self.find(val, self.head)


# board stuff
class Sudoku:
  def __init__(self, location):
    text = open(location).read().split()
    self.board = [[int(text[9 * i + j]) for j in range(9)] for i in range(9)]

  # numbers that block a cell
  def blockers(self, row, col):
    out = SortedList()
    for i in range(9):
      br = 3 * (row // 3) + i // 3
      bc = 3 * (col // 3) + i % 3
      for r, c in ((row, i), (i, col), (br, bc)):
        if (r != row or c != col) and self.board[r][c] > 0:
          out.insert(self.board[r][c])
    return out

  # is the input ok
  def isValidSudoku(self):
    for i in range(9):
      for j in range(9):
        v = self.board[i][j]
        if v >= 10 or self.blockers(i, j).has(v):
          return False
    return True

  def printIt(self):
    for line in self.board:
      print(" ".join(map(str, line)))


# same idea as leetcode 37
class Solution:
  # first empty spot
  def findUnassigned(self, s):
    for row in range(9):
      for col in range(9):
        if s.board[row][col] == 0:
          return row, col
    return -1, -1

  # backtracking
  def dfs(self, s):
    row, col = self.findUnassigned(s)
    if row == -1:
      s.printIt()
      input("More?")
      return
    blocked = s.blockers(row, col)
    for num in range(1, 10):
      if blocked.has(num):
        continue
      s.board[row][col] = num
      self.dfs(s)
      s.board[row][col] = 0


def run():
  more = "y"
  while more.lower() in ("y", "yes"):
    s = Sudoku(input("where is the puzzle? "))
    if not s.isValidSudoku():
      print("invalid puzzle")
      continue
    ok = Solution().dfs(s)
    if ok:
      s.printIt()
    else:
      print("no solution")
    more = input("do another? ")


run()
