"""Start des Programms."""
from raetsel import Raetsel, Suche


class Dialog:
    """Spricht mit dem Benutzer."""

    def nochmal(self):
        """Fragt, ob es weitergeht."""
        return False

    def starten(self):
        """Hauptschleife."""
        while True:
            raetsel = Raetsel(input("Dateiname: "))
            if not raetsel.vorgaben_eintragen():
                print("Eingabe invalid!")
                continue
            if Suche(raetsel).schritt():
                print(raetsel)
            else:
                print("Ergebnis: no solution")
            if not self.nochmal():
                break


if __name__ == "__main__":
    Dialog().starten()
