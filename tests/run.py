"""Make a virtual environment in .venv, install the kit into it, and run the tests.

python tests/run.py [options for pytest]
"""

import os
import subprocess
import sys

if sys.version_info < (3, 10):  # noqa: UP036 - and so this file holds nothing that 2.7 cannot read
    sys.exit("This needs Python 3.10 or later, but this is Python " + sys.version.split()[0] + ".")

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ROOT / ".venv" / "installed-from.txt"


def run(*command):
    code = subprocess.call(command, cwd=ROOT)
    if code:
        sys.exit(code)


def install():
    """Install the kit, unless this Python has done so in this folder from the same settings."""
    wanted = os.fsencode(ROOT) + sys.version.encode() + (ROOT / "pyproject.toml").read_bytes()
    if not (PYTHON.exists() and STAMP.exists() and STAMP.read_bytes() == wanted):
        if Path(sys.prefix).resolve() != STAMP.parent.resolve():  # else it is in use, so is there
            run(sys.executable, "-m", "venv", ".venv")
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]")
        STAMP.write_bytes(wanted)


if __name__ == "__main__":
    install()
    options = sys.argv[1:]
    # The whole suite is shared among the cores, a file at a time. A part of it runs plainly.
    is_whole = all(option.startswith("-") for option in options)
    sharing = ["-n=auto", "--dist=loadfile"] if is_whole else []
    run(PYTHON, "-m", "pytest", *sharing, *options)
