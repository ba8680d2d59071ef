"""Sudoku by natural selection. Make random offspring until one is fit."""
import random


class Genome:
    """81 numbers"""

    def __init__(self, genes):
        self.genes = genes

    def mutate(self):
        """every 0 gets a random number"""
        return Genome([g if g != 0 else random.randint(1, 9) for g in self.genes])

    def express(self):
        for i in range(0, 81, 9):
            print(*self.genes[i:i + 9])


class Environment:
    """decides who survives"""

    def survives(self, genome):
        g = genome.genes
        for a in range(81):
            if g[a] > 9:
                return False
            for b in range(a):
                if g[a] == g[b] and g[a] != 0:
                    if a // 9 == b // 9 or a % 9 == b % 9:
                        return False
        # boxes?
        return True


class Evolution:
    """the recursion"""

    def generation(self, parent, number):
        if number == 900:  # python crashes at 1000
            return None
        child = parent.mutate()
        if Environment().survives(child):
            return child
        return self.generation(parent, number + 1)


def main():
    go = "y"
    while go.lower() in ("y", "yes"):
        parent = Genome([int(w) for w in open(input("puzzle path: ")).read().split()])
        if not Environment().survives(parent):
            print("invalid")
            continue
        winner = Evolution().generation(parent, 0)
        if winner is None:
            print("no solution")
        else:
            winner.express()
        go = input("continue? ")


main()
