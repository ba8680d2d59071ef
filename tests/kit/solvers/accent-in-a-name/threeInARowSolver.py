# Práctica: tres en raya con vuelta atrás
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def buscar_vacia(tablero):
    """Devuelve la primera casilla vacía."""
    for fila in range(tablero.size):
        for columna in range(tablero.size):
            if tablero.getCell(fila, columna) == EMPTY:
                return fila, columna
    return None


def linea_valida(linea):
    azules = 0
    blancas = 0
    for casilla in linea:
        if casilla == BLUE:
            azules += 1
        elif casilla == WHITE:
            blancas += 1
    mitad = len(linea) // 2
    if azules > mitad or blancas > mitad:
        return False
    # tres seguidas
    for i in range(len(linea) - 2):
        if linea[i] != EMPTY and linea[i] == linea[i + 1] == linea[i + 2]:
            return False
    return True


def es_viable(tablero, fila, columna):
    return linea_valida(tablero.getRow(fila)) and linea_valida(tablero.getColumn(columna))


def es_solucion(tablero):
    for k in range(tablero.size):
        if not es_viable(tablero, k, k):
            return False
    return True


def findSolution(tablero):
    hueco = buscar_vacia(tablero)
    if hueco is None:
        return es_solución(tablero)
    fila, columna = hueco
    for color in [BLUE, WHITE]:
        tablero.setCell(fila, columna, color)
        if es_viable(tablero, fila, columna):
            if findSolution(tablero):
                return True
    tablero.setCell(fila, columna, EMPTY)
    return False
