# LinkedSet.py

class Link:
    def __init__(self, val, nxt):
        self.val = val
        self.nxt = nxt

# A set made from links (no duplicates)
class LinkedSet:
    def __init__(self):
        self.first = None

    # Returns: True if val is a member
    def member(self, val):
        cur = self.first
        while cur != None:
            if cur.val == val:
                return True
            cur = cur.nxt
        return False

    # Adds at the front. Returns: False if it was already there
    def insert(self, val):
        if self.member(val):
            return False
        self.first = Link(val, self.first)
        return True

    # Unlinks val
    def delete(self, val):
        prev = None
        cur = self.first
        while cur != None:
            if cur.val == val:
                if prev == None:
                    self.first = cur.nxt
                else:
                    prev.nxt = cur.nxt
                return
            prev = cur
            cur = cur.nxt

    def __iter__(self):
        cur = self.first
        while cur != None:
            yield cur.val
            cur = cur.nxt
