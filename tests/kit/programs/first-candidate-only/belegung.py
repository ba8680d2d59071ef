"""Buchführung über die benutzten Ziffern."""


class Belegung:
    """Drei Tabellen: Zeilen, Spalten, Blöcke."""

    def __init__(self):
        self.zeilen = [[False] * 10 for _ in range(9)]
        self.spalten = [[False] * 10 for _ in range(9)]
        self.bloecke = [[False] * 10 for _ in range(9)]

    def block(self, z, s):
        """Nummer des Blocks."""
        return (z // 3) * 3 + s // 3

    def frei(self, z, s, n):
        """Darf n hier stehen?"""
        return not (self.zeilen[z][n] or self.spalten[s][n] or self.bloecke[self.block(z, s)][n])

    def merken(self, z, s, n):
        """Ziffer eintragen."""
        self.zeilen[z][n] = True
        self.spalten[s][n] = True
        self.bloecke[self.block(z, s)][n] = True

    def vergessen(self, z, s, n):
        """Ziffer austragen."""
        pass
