# Odev 4 - Sudoku cozucu

BOYUT = 9


class Kume:
    """Set of digits. Every digit is one bit."""

    def __init__(self):
        self.bitler = 0

    def ekle(self, rakam):
        """Adds the digit."""
        self.bitler = self.bitler | (1 << rakam)

    def sil(self, rakam):
        """Deletes the digit."""
        self.bitler = self.bitler & ~(1 << rakam)

    def var_mi(self, rakam):
        """Is there the digit?"""
        return (self.bitler >> rakam) & 1 == 1


class Tahta:
    """Keeps the cells and also which digits are used."""

    def __init__(self):
        self.hucre = [[0] * BOYUT for _ in range(BOYUT)]
        self.satirlar = [Kume() for _ in range(BOYUT)]
        self.sutunlar = [Kume() for _ in range(BOYUT)]
        self.kutular = [Kume() for _ in range(BOYUT)]

    def kutu_no(self, sat, sut):
        return sat // 3 + sut // 3

    def uygun_mu(self, sat, sut, rakam):
        """Is the digit suitable for here?"""
        return not (self.satirlar[sat].var_mi(rakam)
                    or self.sutunlar[sut].var_mi(rakam)
                    or self.kutular[self.kutu_no(sat, sut)].var_mi(rakam))

    def koy(self, sat, sut, rakam):
        """Puts a digit."""
        self.hucre[sat][sut] = rakam
        self.satirlar[sat].ekle(rakam)
        self.sutunlar[sut].ekle(rakam)
        self.kutular[self.kutu_no(sat, sut)].ekle(rakam)

    def geri_al(self, sat, sut):
        """Takes back a digit."""
        rakam = self.hucre[sat][sut]
        self.satirlar[sat].sil(rakam)
        self.sutunlar[sut].sil(rakam)
        self.kutular[self.kutu_no(sat, sut)].sil(rakam)
        self.hucre[sat][sut] = 0


class Okuyucu:
    """Reads the file."""

    def oku(self, yol):
        """Gives None if puzzle is against to the rules."""
        tahta = Tahta()
        with open(yol) as dosya:
            for sat, yazi in enumerate(dosya):
                for sut, parca in enumerate(yazi.split()):
                    sayi = int(parca)
                    if sayi == 0:
                        continue
                    if sayi > 9 or not tahta.uygun_mu(sat, sut, sayi):
                        return None
                    tahta.koy(sat, sut, sayi)
        return tahta


class Cozucu:
    """Solves with backtracking."""

    def coz(self, tahta, sira=0):
        """sira is the number of cell which we came."""
        while sira < 81 and tahta.hucre[sira // 9][sira % 9] != 0:
            sira += 1
        if sira == 81:
            return True
        sat, sut = divmod(sira, 9)
        for rakam in range(1, BOYUT + 1):
            if tahta.uygun_mu(sat, sut, rakam):
                tahta.koy(sat, sut, rakam)
                if self.coz(tahta, sira + 1):
                    return True
                tahta.geri_al(sat, sut)
        return False


class Uygulama:
    """Main screen."""

    def yazdir(self, tahta):
        for satir in tahta.hucre:
            print(" ".join(map(str, satir)))

    def calistir(self):
        """Works until user wants to exit."""
        devam = "y"
        while devam in ("y", "yes"):
            tahta = Okuyucu().oku(input("Dosya yolu (file path): "))
            if tahta is None:
                print("Hata: INVALID puzzle")
                continue
            if Cozucu().coz(tahta):
                self.yazdir(tahta)
            else:
                print("NO SOLUTION")
            devam = input("Devam? (Y/N): ").lower()
        print("Gule gule")


if __name__ == "__main__":
    Uygulama().calistir()
