"""Make a virtual environment in .venv, install the kit into it, and run the tests.

python tests/run.py [options for pytest]
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    for command in (
        [sys.executable, "-m", "venv", ".venv"],
        [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]"],
        [PYTHON, "-m", "pytest", *sys.argv[1:]],
    ):
        if code := subprocess.call(command, cwd=ROOT):
            sys.exit(code)
