# Лабораторная работа 5. Судоку

class Uzel:
    def __init__(self, znach):
        self.znach = znach
        self.sled = None

class Ochered:
    # очередь на узлах
    def __init__(self):
        self.golova = None
        self.hvost = None

    def polozhit(self, znach):
        # добавляем в конец
        u = Uzel(znach)
        if self.golova == None:
            self.golova = u
        else:
            self.hvost.sled = u
        self.hvost = u

    def vzyat(self):
        # берём из начала
        u = self.golova
        self.golova = u.sled
        return u.znach

    def pusto(self):
        return self.golova == None

class Pole:
    # игровое поле
    def __init__(self, kletki):
        self.kletki = kletki

    def s_cifroy(self, i, j, cifra):
        # новое поле с ещё одной цифрой
        kopiya = [stroka[:] for stroka in self.kletki]
        kopiya[i][j] = cifra
        return Pole(kopiya)

    def pustaya(self):
        # первая пустая клетка
        for i in range(9):
            for j in range(9):
                if self.kletki[i][j] == 0:
                    return (i, j)

    def vyvod(self):
        for stroka in self.kletki:
            print(*stroka)

class Pravila:
    # правила игры
    def skolko(self, p, i, j, cifra):
        # сколько раз цифра встречается в строке, столбце и квадрате
        v_stroke = p.kletki[i].count(cifra)
        v_stolbce = sum(1 for k in range(9) if p.kletki[k][j] == cifra)
        v_kvadrate = 0
        for k in range(i // 3 * 3, i // 3 * 3 + 3):
            for m in range(j // 3 * 3, j // 3 * 3 + 3):
                if p.kletki[k][m] == cifra:
                    v_kvadrate += 1
        return max(v_stroke, v_stolbce, v_kvadrate)

    def proverka(self, p):
        # проверка входных данных
        for i in range(9):
            for j in range(9):
                x = p.kletki[i][j]
                if x > 9:
                    return False
                if x > 0 and self.skolko(p, i, j, x) > 1:
                    return False
        return True

class Reshatel:
    # перебор с возвратом
    def __init__(self):
        self.pravila = Pravila()
        self.otvet = None

    def reshit(self, p):
        # каждый вызов получает своё поле
        mesto = p.pustaya()
        if mesto == None:
            self.otvet = p
            return False
        i, j = mesto
        if mesto == 81:
            return True
        varianty = Ochered()
        for cifra in range(1, 10):
            if self.pravila.skolko(p, i, j, cifra) == 0:
                varianty.polozhit(cifra)
        while not varianty.pusto():
            if self.reshit(p.s_cifroy(i, j, varianty.vzyat())):
                break
        return False

def zagruzit(put):
    # чтение файла
    with open(put) as f:
        return Pole([list(map(int, f.readline().split())) for _ in range(9)])

def main():
    while True:
        p = zagruzit(input('Enter way to file: '))
        if not Pravila().proverka(p):
            print('Data is invalid')
            continue
        r = Reshatel()
        if r.reshit(p):
            r.otvet.vyvod()
        else:
            print('No solution')
        if input('Продолжить? (Y/N) ') not in ('Y', 'y', 'yes'):
            break

main()
