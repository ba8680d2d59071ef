"""Laying a course's `handout/` over the kit's, and naming what the build cannot use."""

import ast
from collections.abc import Iterator
from pathlib import Path

from labkit.course.folder import SETTINGS, course_files, is_meant, misplaced_files
from labkit.course.in_use import using
from labkit.errors import KitError
from labkit.handouts.lab_page import TEXT, pictures_in, text_file
from labkit.lab import FUNCTION_DRIVER, Lab, find_lab
from labkit.paths import course_file, kit_file
from labkit.running.files import Files
from labkit.running.sources import parse

_THE_KITS = ("labkit", "tests", "pytest.ini", "pytest.py", "lab.html")
_PARTS = (SETTINGS, TEXT, "answer", "boards", "checks", "handout", "lab")


def own_files(lab: str, course: Path | None) -> Files:
    """Return what the course in use hands out, by its path in a handout. Raises KitError."""
    if course is None:
        return {}
    for sentence in misplaced_files(lab, course):
        raise KitError(sentence)
    found = course_files(course, "handout")
    files = {name.removeprefix("handout/"): data for name, data in found.items()}
    for name in files:
        if (top := name.partition("/")[0]).lower() in _THE_KITS:
            raise KitError(
                f"{course / 'handout' / name} cannot be handed out: the kit writes {top}"
            )
    if board := own_board(find_lab(lab)):
        _require_our_methods(find_lab(lab), board)
    return files


def own_board(lab: Lab) -> Path | None:
    """Return the file of the course's own Board, if it has one."""
    return course_file(f"handout/{lab.driver[0]}.py") if FUNCTION_DRIVER in lab.driver else None


def unused_files(lab: str, course: Path | None) -> Iterator[str]:
    """Yield a remark on each file or folder of a course that has no part in a build."""
    if course is None:
        return
    shown = {Path(link).parts[0] for link in pictures_in(text_file(lab, course))}
    for path in sorted(course.iterdir()):
        if path.name not in (*_PARTS, *shown, "pictures") and is_meant(Path(path.name)):
            yield f"Note: {path} is not used. What students are to get goes in handout/."


def _require_our_methods(lab: Lab, board: Path) -> None:
    """Raise KitError unless a Board has all that the checks and the lab's other files use."""
    theirs = _tree_of(board)
    with using(None):
        original = kit_file(board.name)
    ours = _tree_of(original)
    wanted = {f"Board.{method.name}" for method in _methods(ours)} | {"Board.size", "EMPTY"}
    for name in set(lab.given) - {board.name}:
        for node in ast.walk(_tree_of(kit_file(name))):
            if isinstance(node, ast.ImportFrom) and node.module == board.stem:
                wanted |= {alias.name for alias in node.names}
    if missing := sorted(wanted - set(_defined(theirs))):
        raise KitError(
            f"{board} lacks {', '.join(missing)}. A Board of your own keeps all that ours has, "
            f"so start from a copy of {original}"
        )
    for method in _methods(theirs):
        stores = (node for node in ast.walk(method) if isinstance(node, ast.Subscript))
        for store in stores if f"Board.{method.name}" not in wanted else ():
            if isinstance(store.ctx, ast.Store) and ast.unparse(store).startswith("self."):
                raise KitError(
                    f"{board}, line {store.lineno}: the checks cannot see what {method.name} "
                    "stores. Have it change a cell with self.setCell"
                )


def _tree_of(path: Path) -> ast.Module:
    try:
        return parse(path.read_bytes())
    except SyntaxError as error:
        raise KitError(f"{path}, line {error.lineno}: {error.msg}") from None


def _methods(tree: ast.Module) -> list[ast.FunctionDef]:
    """Return the Board's methods that students call."""
    boards = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == "Board"]
    functions = [
        node for board in boards for node in board.body if isinstance(node, ast.FunctionDef)
    ]
    return [function for function in functions if not function.name.startswith("_")]


def _defined(tree: ast.Module) -> Iterator[str]:
    yield from (f"Board.{method.name}" for method in _methods(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield f"Board.{node.attr}"
