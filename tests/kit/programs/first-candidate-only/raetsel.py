"""Das Rätsel und die Suche."""
from belegung import Belegung


class Raetsel:
    """Gitter samt Belegung."""

    def __init__(self, pfad):
        with open(pfad) as datei:
            self.gitter = [[int(w) for w in datei.readline().split()] for _ in range(9)]
        self.belegung = Belegung()

    def vorgaben_eintragen(self):
        """False, wenn die Vorgaben nicht passen."""
        for z in range(9):
            for s in range(9):
                n = self.gitter[z][s]
                if n == 0:
                    continue
                if n > 9 or not self.belegung.frei(z, s, n):
                    return False
                self.belegung.merken(z, s, n)
        return True

    def __str__(self):
        return "\n".join(" ".join(str(n) for n in zeile) for zeile in self.gitter)


class Suche:
    """Tiefensuche."""

    def __init__(self, raetsel):
        self.gitter = raetsel.gitter
        self.belegung = raetsel.belegung

    def schritt(self, nr=0):
        """Bearbeitet das Feld mit der Nummer nr."""
        if nr == 81:
            return True
        z, s = divmod(nr, 9)
        if self.gitter[z][s] != 0:
            return self.schritt(nr + 1)
        for n in range(9, 0, -1):
            if self.belegung.frei(z, s, n):
                self.gitter[z][s] = n
                self.belegung.merken(z, s, n)
                return self.schritt(nr + 1)
        return False
