class Rule:
    """Interface for a rule about one line."""

    def __init__(self, color):
        self.color = color

    def isBrokenBy(self, line):
        raise NotImplementedError()


class BalanceRule(Rule):
    def isBrokenBy(self, line):
        return line.count(self.color) > len(line) // 2


class NoTripleRule(Rule):
    def isBrokenBy(self, line):
        for i in range(len(line) - 2):
            if line[i] == self.color and line[i + 1] == self.color and line[i + 2] == self.color:
                return True
        return False
