"""The error that a command shows as a plain message."""

import importlib.util


class KitError(Exception):
    """Something that the user can put right. The message names the cause."""


def require(package: str) -> None:
    """Raise KitError unless a package is installed."""
    if not importlib.util.find_spec(package):
        raise KitError(
            f"this needs {package}. In the kit's folder, run: python -m pip install -e ."
        )
