"""All that exists only to keep a program written against a released version working.

To move or drop a released name, give its old module a row in `forwards.FORWARDS`. A name that has
changed shape gets an adapter in this package, or keeps its old code here.
Nothing in the kit imports from here.
"""

import importlib
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType

from labkit.released.forwards import ATTRIBUTES as ATTRIBUTES
from labkit.released.forwards import EXTENSIONS, METHODS
from labkit.released.forwards import FORWARDS as FORWARDS


class _OldMethod:
    """A method whose code is not imported until it is used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> object:
        function = getattr(importlib.import_module("labkit.released.labs"), self._name)
        return function.__get__(instance, owner)


class _Loader(SourceFileLoader):
    """Loads a module, if it still has a file, and looks for the names that it lacks."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        old_name = self.name.removeprefix("labkit.")
        for kind, attributes in ATTRIBUTES.get(old_name, {}).items():
            for old, new in attributes.items():
                setattr(vars(module)[kind], old, property(attrgetter(new)))
        for kind, methods in METHODS.get(old_name, {}).items():
            for old, new in methods.items():
                setattr(vars(module)[kind], old, _OldMethod(new))
        for name, (home, function) in EXTENSIONS.get(old_name, {}).items():
            extend = getattr(importlib.import_module(f"labkit.{home}"), function)
            vars(module)[name] = extend(vars(module)[name])

        def forwarded(name: str) -> object:
            if name == "__all__":  # as `import *` asks
                return _public_names(module, old_name)
            if not name.startswith(("_", "pytest")):
                for home in _homes(old_name):
                    if name in vars(home):
                        return vars(home)[name]
            raise AttributeError(f"module {self.name!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = forwarded


def _homes(old_name: str) -> Iterator[ModuleType]:
    """Yield the modules that now hold an old module's names."""
    for home in FORWARDS[old_name]:
        yield importlib.import_module(f"labkit.{home}")


def _public_names(module: ModuleType, old_name: str) -> list[str]:
    names = {name for home in (module, *_homes(old_name)) for name in vars(home)}
    return sorted(name for name in names if not name.startswith(("_", "pytest")))


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("labkit.") or name.removeprefix("labkit.") not in FORWARDS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:  # a folder of stale caches has no origin
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(name, spec.origin or "")
        return spec


def install() -> None:
    """Make the released names importable."""
    sys.meta_path.insert(0, _Finder)
