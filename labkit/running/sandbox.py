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
_BWRAP = shutil.which("bwrap") or "bwrap"
# No network, and no other processes.
_NAMESPACES = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
_NAMESPACES += ["--proc", "/proc", "--dev", "/dev"]
NO_SANDBOX = (
    "Student code runs without a sandbox, because bubblewrap is missing or does not work here. "
    "It can reach the network and whatever files you can."
)


def python_command(scratch: Path) -> list[str]:
    """Return the command for a Python that, if possible, can see only itself and `scratch`."""
    if not has_sandbox():
        return BARE_PYTHON
    folder = str(scratch)
    # All that can be written to is the one folder, in which the parent sees any change.
    shared = ["--bind", f"{folder}/tmp", "/tmp", "--bind", f"{folder}/tmp", "/dev/shm"]
    command = [*_NAMESPACES, *shared, *_libraries(), "--bind", folder, folder]
    command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", f"{folder}/work"]
    return [_BWRAP, *command, *BARE_PYTHON]


def has_sandbox() -> bool:
    """Return whether Python starts inside bubblewrap on this machine."""
    return not _obstacle()


def warning() -> str:
    """Return that there is no sandbox, why, and what to do. It is "" if there is one."""
    return _obstacle() and f"{NO_SANDBOX}\n{_obstacle()}"


@cache
def _obstacle() -> str:
    if not sys.platform.startswith("linux"):
        return "Bubblewrap is for Linux only. Grade in WSL, a virtual machine or a spare account."
    if not shutil.which("bwrap"):
        return "Bubblewrap is not installed. On Debian or Ubuntu: sudo apt install bubblewrap"
    command = [_BWRAP, *_NAMESPACES, *_libraries(), *BARE_PYTHON, "-c", ""]
    try:
        trial = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError as error:
        return f"{_BWRAP} cannot be run ({error.strerror}). Install bubblewrap again."
    if trial.returncode == 0:
        return ""
    said = " ".join(trial.stderr.decode(errors="replace").split())[:200]
    said = said or f"exit code {trial.returncode}"
    if _starts_a_shell():
        return (
            f"Bubblewrap works, but {PYTHON} does not start inside it: {said}\n"
            "Use a Python that keeps its libraries in its own folder, or the system's."
        )
    return f"Bubblewrap was refused: {said}\n{_cure()}"


def _starts_a_shell() -> bool:
    command = [_BWRAP, *_NAMESPACES, *_libraries(), "/bin/sh", "-c", ""]
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode == 0


def _cure() -> str:
    profile = f"abi <abi/4.0>, profile bwrap {_BWRAP} flags=(unconfined) {{ userns, }}"
    return (
        "Ubuntu 24.04 and later refuse it until it has an AppArmor profile. To give it one:\n"
        f"    echo '{profile}' | sudo tee /etc/apparmor.d/bwrap\n"
        "    sudo systemctl reload apparmor\n"
        "Elsewhere, it needs unprivileged user namespaces, which many containers do not allow."
    )


@cache
def _libraries() -> list[str]:
    """Return the options that show the system's libraries, and nothing installed beside them."""
    command = []
    shown = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"]
    # Python may be reached through a linked folder, and look for its library by either name.
    for prefix in (os.path.realpath(sys.base_prefix), sys.base_prefix):
        for folder in (f"{prefix}/lib", f"{prefix}/lib64"):
            if not any(Path(folder).is_relative_to(path) for path in shown):
                shown.append(folder)
    for path in shown:
        command += ["--ro-bind-try", path, path]
    if not any(Path(PYTHON).is_relative_to(path) for path in shown):
        command += ["--ro-bind", PYTHON, PYTHON]
    for secret in [*site.getsitepackages([sys.base_prefix]), str(ROOT)]:
        for path in shown:  # /lib is often /usr/lib under another name
            real, hidden = Path(path).resolve(), Path(secret).resolve()
            if hidden.is_dir() and hidden.is_relative_to(real):
                cover = str(path / hidden.relative_to(real))
                command += ["--tmpfs", cover, "--remount-ro", cover]
    return command
