from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def is_viable(line: str) -> bool:
    """Check a partly filled line."""
    return all(line.count(c) <= len(line) // 2 and c * 3 not in line for c in (BLUE, WHITE))


def is_solution(board: Board) -> bool:
    """Check a full board."""
    rows = [board.getRow(i) for i in range(board.size)]
    cols = [board.getColumn(i) for i in range(board.size)]
    if len(set(rows)) != board.size:
        return False
    if len(set(cols)) != board.size:
        return False
    return all(map(is_viable, rows + cols))


def findSolution(board: Board) -> bool:
    """Solve the board in place."""
    n = board.size
    empties = [(r, c) for r in range(n) for c in range(n) if board.getCell(r, c) == EMPTY]
    if not empties:
        return is_solution(board)
    r, c = empties[0]
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if is_viable(board.getRow(r)) and is_viable(board.getColumn(c)):
            if findSolution(board):
                return True
        board.setCell(r, c, EMPTY)
    return False
