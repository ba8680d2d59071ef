"""Starting a child process whose driver names modules that have moved."""

import marshal
from collections.abc import Callable

from labkit.released.forwards import FORWARDS

Program = Callable[[tuple[str, ...]], bytes]

# The second is an adapter over the first, and had the first's place in the lab's own driver.
_THREE_IN_A_ROW = ("labkit.running.child.function", "labkit.labs.three_in_a_row.driver")


def with_old_names(program: Program) -> Program:
    """Extend `launch.program`. A child has no forwards, so it gets each module by its old name."""

    def extended(driver: tuple[str, ...]) -> bytes:
        if all(_home(name) == name for name in driver):
            return program(driver)
        old_names = {_home(name): name for name in _completed(driver)}
        modules = marshal.loads(program(tuple(old_names)))
        return marshal.dumps([(old_names.get(name, name), code) for name, code in modules])

    return extended


def _home(name: str) -> str:
    """Return the module that holds a module's code now."""
    homes = FORWARDS.get(name.removeprefix("labkit."), [])
    has_moved = len(homes) == 1 and homes[0].startswith("released.")
    return f"labkit.{homes[0]}" if has_moved else name


def _completed(driver: tuple[str, ...]) -> list[str]:
    """Return a driver with both of three in a row's modules where it names either."""
    names: list[str] = []
    for name in driver:
        is_one_of_them = name in _THREE_IN_A_ROW and "threeInARowBoard" in driver
        names += _THREE_IN_A_ROW if is_one_of_them else [name]
    return names
