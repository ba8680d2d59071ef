class NumberSet:
    '''A set of the numbers 1-9, kept as an array of booleans'''

    def __init__(self):
        self.__present = [False] * 10

    def add(self, n):
        self.__present[n] = True

    def contains(self, n):
        return self.__present[n]

    def union(self, other):
        '''New set with the numbers that are in either set'''
        both = NumberSet()
        for n in range(1, 10):
            if self.contains(n) or other.contains(n):
                both.add(n)
        return both

    def complement(self):
        '''New set with the numbers this one is missing'''
        missing = NumberSet()
        for n in range(1, 10):
            if not self.contains(n):
                missing.add(n)
        return self
