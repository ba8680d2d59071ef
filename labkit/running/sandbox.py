"""The command that starts a child: bare Python, inside bubblewrap where that works."""

import os
import shutil
import site
import subprocess
import sys
from functools import cache
from pathlib import Path

from labkit.paths import ROOT

# Not a virtual environment's Python, whose folder holds the kit.
PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
# -S leaves out site-packages, so that nothing installed can be imported, the kit included.
BARE_PYTHON = [PYTHON, "-S", "-s", "-B", "-X", "utf8"]
NO_SANDBOX = (
    "Student code runs without a sandbox, because bubblewrap is missing or does not work here. "
    "It can reach the network and whatever files you can."
)


def python_command(scratch: Path) -> list[str]:
    """Return the command for a Python that, if possible, can see only itself and `scratch`."""
    if not has_sandbox():
        return BARE_PYTHON
    folder = str(scratch)
    return [*_bubblewrap(), "--bind", folder, folder, "--chdir", f"{folder}/work", *BARE_PYTHON]


@cache
def has_sandbox() -> bool:
    """Return whether Python starts inside bubblewrap on this machine."""
    if not shutil.which("bwrap"):
        return False
    trial = subprocess.run([*_bubblewrap(), *BARE_PYTHON, "-c", ""], capture_output=True)
    return trial.returncode == 0


@cache
def _bubblewrap() -> list[str]:
    """Return the options for no network, no other processes, and only the system's libraries."""
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
    command += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    shown = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"]
    shown += [f"{sys.base_prefix}/lib", f"{sys.base_prefix}/lib64"]
    for path in dict.fromkeys(shown):
        command += ["--ro-bind-try", path, path]
    if not any(Path(PYTHON).is_relative_to(path) for path in shown):
        command += ["--ro-bind", PYTHON, PYTHON]
    for secret in [*site.getsitepackages([sys.base_prefix]), str(ROOT)]:
        for path in shown:  # /lib is often /usr/lib under another name
            real, hidden = Path(path).resolve(), Path(secret).resolve()
            if hidden.is_dir() and hidden.is_relative_to(real):
                command += ["--tmpfs", str(path / hidden.relative_to(real))]
    return command
