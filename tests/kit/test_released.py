"""What was written against the released version, or stored by it, goes on working.

The files in released/ were made by that version. surface.txt has a line for each of its modules:
the public names, each with its parameters, where = marks one that has a default.
"""

import importlib
import inspect
import re
from operator import attrgetter

import pytest

from support import ROOT

RELEASED = ROOT / "tests/kit/released"
SURFACE = {
    module: names
    for module, *names in map(str.split, (RELEASED / "surface.txt").read_text("utf-8").splitlines())
}


def misfit(module, entry):
    """Return why a released use of a name would now fail, or None."""
    name, _, listed = entry.rstrip(")").partition("(")
    try:
        found = attrgetter(name)(module)
        if "(" in entry:
            parameters = re.findall(r"\w+", listed)
            needed = re.findall(r"(\w+)(?:,|$)", listed)
            itself = [None] * ("." in name and inspect.isfunction(found))
            if itself and isinstance(inspect.getattr_static(*owner(module, name)), staticmethod):
                itself = []
            signature = inspect.signature(found)
            signature.bind(*itself, *needed)
            by_place = signature.bind(*itself, *parameters).arguments
            by_name = signature.bind(*itself, **{p: p for p in parameters}).arguments
            if by_place != by_name:
                return f"{entry}: is now {signature}"
    except (AttributeError, TypeError) as error:
        return f"{entry}: {error}"
    return None


def owner(module, name):
    kind, member = name.split(".")
    return getattr(module, kind), member


@pytest.mark.parametrize("name", SURFACE)
def test_every_released_name_is_there_and_takes_its_arguments(name):
    module = importlib.import_module(name)
    assert list(filter(None, (misfit(module, entry) for entry in SURFACE[name]))) == []
