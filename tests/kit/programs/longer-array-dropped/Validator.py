from IntList import IntList


class Validator:
    """Checks the puzzle before we try to solve it."""

    def listOk(self, nums):
        """@return False for a repeat or a number that is too big"""
        seen = IntList()
        for i in range(nums.size()):
            n = nums.get(i)
            if n > 9 or seen.contains(n):
                return False
            seen.add(n)
        return True

    def isValid(self, board):
        """@return True if all 27 groups are ok"""
        for i in range(9):
            if not self.listOk(board.getRow(i)):
                return False
            if not self.listOk(board.getColumn(i)):
                return False
        for r in range(0, 9, 3):
            for c in range(0, 9, 3):
                if not self.listOk(board.getBox(r, c)):
                    return False
        return True
