"""Solvers that all follow the lab text but are drawn independently, and disguised copies."""

import ast
import re

# At each {a|b|c} one is drawn, the earlier ones more often. <name> is drawn once a program.
HELPERS = [
    [
        """def <next>(board):
    for <r> in range({board.size|0, board.size}):
        for <c> in range({board.size|0, board.size}):
            if {board.getCell(<r>, <c>) == EMPTY|board.getRow(<r>)[<c>] == EMPTY|board.getCell(<r>, <c>) not in (BLUE, WHITE)}:
                return {<r>, <c>|(<r>, <c>)|[<r>, <c>]}
    return None""",
        """def <next>(board):
    <n> = board.size
    for <r> in range(<n>):
        {<line> = board.getRow(<r>)|<line> = list(board.getRow(<r>))}
        if EMPTY in <line>:
            return {<r>, <line>.index(EMPTY)|(<r>, <line>.index(EMPTY))}""",
    ],
    [
        """def <ok>(<line>):
    <n> = {len(<line>) // 2|len(<line>) / 2|int(len(<line>) / 2)}
    if {<line>.count(BLUE) > <n> or <line>.count(WHITE) > <n>|max(<line>.count(BLUE), <line>.count(WHITE)) > <n>}:
        return False
    {if "BBB" in <line> or "WWW" in <line>:~        return False~    return True|return "BBB" not in <line> and "WWW" not in <line>|return not (BLUE * 3 in <line> or WHITE * 3 in <line>)}""",
        """def <ok>(<line>):
    for <i> in range({len(<line>) - 2|0, len(<line>) - 2}):
        if {<line>[<i>] != EMPTY and <line>[<i>] == <line>[<i> + 1] == <line>[<i> + 2]|<line>[<i>] == <line>[<i> + 1] and <line>[<i>] == <line>[<i> + 2] and <line>[<i>] != EMPTY|<line>[<i>:<i> + 3] in ("BBB", "WWW")}:
            return False
    {blues = <line>.count(BLUE)~    whites = <line>.count(WHITE)|blues, whites = <line>.count(BLUE), <line>.count(WHITE)|blues = sum(1 for x in <line> if x == BLUE)~    whites = sum(1 for x in <line> if x == WHITE)}
    {return blues <= len(<line>) // 2 and whites <= len(<line>) // 2|if blues > len(<line>) / 2 or whites > len(<line>) / 2:~        return False~    return True|return 2 * max(blues, whites) <= len(<line>)}""",
        """def <ok>(<line>):
    for <color> in {(BLUE, WHITE)|[BLUE, WHITE]|"BW"}:
        {if <color> * 3 in <line>:~            return False~        if|if <color> * 3 in <line> or} <line>.count(<color>) {> len(<line>) // 2|* 2 > len(<line>)}:
            return False
    return True""",
    ],
    [
        """def <all>(board):
    for <i> in range({board.size|0, board.size}):
        {if not <ok>(board.getRow(<i>)) or not <ok>(board.getColumn(<i>)):|if not <ok>(board.getRow(<i>)):~            return False~        if not <ok>(board.getColumn(<i>)):|if not (<ok>(board.getRow(<i>)) and <ok>(board.getColumn(<i>))):|<r> = board.getRow(<i>)~        <c> = board.getColumn(<i>)~        if <ok>(<r>) == False or <ok>(<c>) == False:}
            return False
    return True""",
        """def <all>(board):
    return all({<ok>(board.getRow(<i>)) and <ok>(board.getColumn(<i>)) for <i> in range(board.size)|[<ok>(board.getRow(<i>)) for <i> in range(board.size)] + [<ok>(board.getColumn(<i>)) for <i> in range(board.size)]})""",
    ],
    [
        """def findSolution({board: Board) -> bool|board)}:
    <cell> = <next>(board)
    if {<cell> is None|<cell> == None|not <cell>}:
        {return <all>(board)|if <all>(board):~            return True~        return False|if <all>(board):~            return True~        else:~            return False}
    {<r>, <c> = <cell>|<r> = <cell>[0]~    <c> = <cell>[1]|(<r>, <c>) = <cell>}
    {for <color> in (BLUE, WHITE):~        board.setCell(<r>, <c>, <color>)~        <test>~            <deeper>~                return True|for <color> in [BLUE, WHITE]:~        board.setCell(<r>, <c>, <color>)~        <test>~            <deeper>~                return True|board.setCell(<r>, <c>, BLUE)~    <test>~        <deeper>~            return True~    board.setCell(<r>, <c>, WHITE)~    <test>~        <deeper>~            return True}
    board.setCell(<r>, <c>, EMPTY)
    return False"""
    ],
]
WORDS = {
    "test": "if <ok>(board.getRow(<r>)) and <ok>(board.getColumn(<c>)):|if <ok>(board.getColumn(<c>)) and <ok>(board.getRow(<r>)):|if <all>(board):",
    "deeper": "if findSolution(board):|if findSolution(board) == True:",
    "next": "findEmpty|nextEmpty|findNextEmpty|find_empty|firstEmptyCell|getEmpty",
    "ok": "isViable|lineViable|checkLine|is_viable|validLine|lineOk",
    "all": "isSolution|isSolved|checkBoard|is_solution|boardValid|solved",
    "r": "row|r|y",
    "c": "col|c|column|x",
    "i": "i|k|index",
    "n": "half|n|size|limit",
    "line": "line|cells|s",
    "cell": "cell|pos|empty|spot",
    "color": "color|colour|value",
}
PADDING = ["unused = 0", "print(end='')", "assert True", "if False:\n    return None"]


def plain_solver(rng):
    """Return a right solver, of the kind that a class with no ideas of its own would hand in."""

    def draw(choices):
        return rng.choices(choices, [1 / (n + 1) for n in range(len(choices))])[0]

    text = "\n\n\n".join(
        ["from threeInARowBoard import BLUE, EMPTY, WHITE, Board", *map(draw, HELPERS)]
    )
    text = re.sub(r"{(.*?)}", lambda found: draw(found[1].split("|")), text).replace("~", "\n")
    for word, choices in WORDS.items():
        text = text.replace(f"<{word}>", draw(choices.split("|")))
    return text + "\n"


def disguised(program, rng, rename=False, reorder=False, pad=False):
    """Return a copy. Any disguise also drops the comments, and lays the code out afresh."""
    if not (rename or reorder or pad):
        return dict(program)
    trees = {name: ast.parse(source) for name, source in program.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    own = {
        node.id
        for node in nodes
        if isinstance(getattr(node, "ctx", 0), ast.Store) and hasattr(node, "id")
    }
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own = sorted(name for name in own - {"findSolution", "self"} if not name.startswith("__"))
    names = {name: f"my{rng.randrange(10**6)}" for name in own} if rename else {}
    for node in nodes:
        for field in ("id", "name", "arg", "attr"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
        if reorder and isinstance(node, ast.Module | ast.ClassDef):
            places = [n for n, part in enumerate(node.body) if isinstance(part, ast.FunctionDef)]
            moved = rng.sample([node.body[n] for n in places], len(places))
            for place, function in zip(places, moved, strict=True):
                node.body[place] = function
        if pad and isinstance(node, ast.FunctionDef):
            node.body.insert(rng.randrange(len(node.body)), ast.parse(rng.choice(PADDING)).body[0])
    return {name: ast.unparse(tree) + "\n" for name, tree in trees.items()}
