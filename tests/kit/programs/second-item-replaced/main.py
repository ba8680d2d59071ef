# Laboratorio Sudoku
# Programacion II, grupo B


class Nodo:
    def __init__(self, dato):
        self.dato = dato
        self.siguiente = None


class ListaEnlazada:
    """Linked list like we see in class"""

    def __init__(self):
        self.cabeza = None
        self.tamaño = 0

    def agregar(self, dato):
        # put the data in the final
        nuevo = Nodo(dato)
        if self.cabeza is None:
            self.cabeza = nuevo
        else:
            aux = self.cabeza
            aux.siguiente = nuevo
        self.tamaño += 1

    def contiene(self, dato):
        # search if the data is in the list
        actual = self.cabeza
        while actual is not None:
            if actual.dato == dato:
                return True
            actual = actual.siguiente
        return False

    def obtener(self, pos):
        # returns the data of a position
        actual = self.cabeza
        for _ in range(pos):
            actual = actual.siguiente
        return actual.dato


class Tablero:
    """The matrix of 9x9"""

    def __init__(self, ruta):
        self.matriz = [[0] * 9 for _ in range(9)]
        archivo = open(ruta)
        for f in range(9):
            partes = archivo.readline().split()
            for c in range(9):
                self.matriz[f][c] = int(partes[c])
        archivo.close()

    def fila(self, f):
        return [self.matriz[f][c] for c in range(9)]

    def columna(self, c):
        return [self.matriz[f][c] for f in range(9)]

    def caja(self, f, c):
        # the 9 numbers of the square where is the cell
        f0 = f // 3 * 3
        c0 = c // 3 * 3
        return [self.matriz[f0 + i][c0 + j] for i in range(3) for j in range(3)]

    def buscar_vacia(self):
        # first cell with zero
        for f in range(9):
            for c in range(9):
                if self.matriz[f][c] == 0:
                    return f, c
        return None

    def imprimir(self):
        for f in range(9):
            for c in range(9):
                print(self.matriz[f][c], end=" ")
            print()


class Validador:
    """Revise the data of the file"""

    def grupo_bien(self, numeros):
        # a group is good if don't have repeated or big numbers
        vistos = ListaEnlazada()
        for n in numeros:
            if n > 9:
                return False
            if n != 0 and vistos.contiene(n):
                return False
            vistos.agregar(n)
        return True

    def es_valido(self, t):
        # revise the 27 groups
        for i in range(9):
            if not self.grupo_bien(t.fila(i)):
                return False
            if not self.grupo_bien(t.columna(i)):
                return False
            if not self.grupo_bien(t.caja(i // 3 * 3, i % 3 * 3)):
                return False
        return True


class Resolvedor:
    """Makes the backtracking"""

    def __init__(self, tablero):
        self.t = tablero

    def candidatos(self, f, c):
        # numbers that can go in the cell
        lista = ListaEnlazada()
        for n in range(1, 10):
            if n not in self.t.fila(f) and n not in self.t.columna(c) and n not in self.t.caja(f, c):
                lista.agregar(n)
        return lista

    def resolver(self):
        # recursive function
        vacia = self.t.buscar_vacia()
        if vacia is None:
            return True
        f, c = vacia
        posibles = self.candidatos(f, c)
        for k in range(posibles.tamaño):
            self.t.matriz[f][c] = posibles.obtener(k)
            if self.resolver():
                return True
            self.t.matriz[f][c] = 0
        return False


def main():
    # principal program
    while True:
        tablero = Tablero(input("Introduce the route of the file: "))
        if not Validador().es_valido(tablero):
            print("The sudoku is invalid")
            continue
        if Resolvedor(tablero).resolver():
            tablero.imprimir()
        else:
            print("This sudoku has no solution")
        resp = input("Do you want continue? (Y/N) ")
        if resp not in ("Y", "y", "yes"):
            break


if __name__ == "__main__":
    main()
