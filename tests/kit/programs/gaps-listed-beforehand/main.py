"""Sudoku-Löser mit Datenklassen."""
from dataclasses import dataclass, field
from typing import Iterator, NamedTuple


class Ort(NamedTuple):
    """Zeile und Spalte."""

    z: int
    s: int


@dataclass
class Ziffernmenge:
    """Menge von Ziffern als Zeichenkette."""

    inhalt: str = ""

    def hinzu(self, ziffer: int) -> None:
        """Nimmt eine Ziffer auf."""
        if ziffer not in self:
            self.inhalt += str(ziffer)

    def __contains__(self, ziffer: int) -> bool:
        return str(ziffer) in self.inhalt

    def __sub__(self, andere: "Ziffernmenge") -> "Ziffernmenge":
        """Differenz."""
        rest = Ziffernmenge()
        for ziffer in self:
            if ziffer not in andere:
                rest.hinzu(ziffer)
        return rest

    def __iter__(self) -> Iterator[int]:
        for zeichen in self.inhalt:
            yield int(zeichen)


@dataclass
class Brett:
    """Das Spielbrett."""

    werte: list = field(default_factory=lambda: [[0] * 9 for _ in range(9)])

    def einlesen(self, pfad: str) -> None:
        """Füllt das Brett aus einer Datei."""
        with open(pfad) as datei:
            for z, zeile in enumerate(datei):
                for s, wort in enumerate(zeile.split()):
                    self.werte[z][s] = int(wort)

    def nachbarn(self, ort: Ort) -> Ziffernmenge:
        """Was die Nachbarfelder enthalten."""
        menge = Ziffernmenge()
        for i in range(9):
            im_block = Ort(ort.z // 3 * 3 + i // 3, ort.s // 3 * 3 + i % 3)
            for anderer in (Ort(ort.z, i), Ort(i, ort.s), im_block):
                if anderer != ort:
                    menge.hinzu(self.werte[anderer.z][anderer.s])
        return menge

    def zulaessig(self) -> bool:
        """Prüft die Vorgaben."""
        if max(max(zeile) for zeile in self.werte) > 9:
            return False
        for z in range(9):
            for s in range(9):
                if self.werte[z][s] and self.werte[z][s] in self.nachbarn(Ort(z, s)):
                    return False
        return True


class Ruecksetzer:
    """Arbeitet die Lücken ab."""

    def __init__(self, brett: Brett) -> None:
        self.brett = brett
        self.luecken = tuple(Ort(z, s) for z in range(9) for s in range(9) if brett.werte[z][s] == 0)

    def loese(self, tiefe: int) -> bool:
        """Füllt die Lücken ab der gegebenen."""
        if tiefe == len(self.luecken) - 1:
            return True
        ort = self.luecken[tiefe]
        kandidaten = Ziffernmenge("123456789") - self.brett.nachbarn(ort)
        for ziffer in kandidaten:
            self.brett.werte[ort.z][ort.s] = ziffer
            if self.loese(tiefe + 1):
                return True
            self.brett.werte[ort.z][ort.s] = 0
        return False


class Anwendung:
    """Die Oberfläche."""

    def zeige(self, brett: Brett) -> None:
        """Gibt das Brett aus."""
        for zeile in brett.werte:
            print("  ".join(f"{wert}" for wert in zeile))

    def lauf(self) -> None:
        """Hauptschleife."""
        weiter = True
        while weiter:
            brett = Brett()
            brett.einlesen(input("Rätseldatei: "))
            if not brett.zulaessig():
                print("Ungültig (invalid)")
            if Ruecksetzer(brett).loese(0):
                self.zeige(brett)
            else:
                print("Unlösbar (no solution)")
            weiter = input("Fortfahren [Y/N]? ").strip().lower() in ("y", "yes")


if __name__ == "__main__":
    Anwendung().lauf()
