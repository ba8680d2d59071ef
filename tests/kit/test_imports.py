"""Which way imports run. Those for types and those inside functions count too."""

import ast
from graphlib import TopologicalSorter

import pytest

from support import ROOT


@pytest.fixture(scope="module")
def imports():
    """For each module of the kit, the kit's modules that it imports."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "labkit").rglob("*.py")
    }

    def imported(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                for alias in node.names:
                    inner = f"{node.module}.{alias.name}"
                    yield inner if inner in paths else node.module

    return {name: set(imported(path)) & set(paths) for name, path in paths.items()}


def test_no_files_import_each_other_in_a_circle(imports):
    TopologicalSorter(imports).prepare()  # which raises CycleError, with the circle


def test_only_the_line_that_installs_the_released_names_imports_them(imports):
    importers = {
        name
        for name, others in imports.items()
        if any(other.startswith("labkit.released") for other in others)
    }
    assert {name for name in importers if not name.startswith("labkit.released")} == {"labkit"}
