class MyList:
    """Acts like the python list from last term. Moves to a longer array on every append."""

    def __init__(self):
        self.storage = []

    def append(self, thing):
        """copy everything over, then put the new thing last"""
        old = self.storage
        longer = [None] * (len(old) + 1)
        for i in range(len(old)):
            longer[i] = old[i]
        longer[len(old)] = thing
        self.storage = longer

    def __len__(self):
        return len(self.storage)

    def __getitem__(self, i):
        return self.storage[i]

    def __setitem__(self, i, thing):
        self.storage[i] = thing

    def __contains__(self, thing):
        """makes 'in' work"""
        for item in self.storage:
            if item == thing:
                return True
            else:
                return False
