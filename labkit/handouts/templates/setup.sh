#!/usr/bin/env bash
# Run once by Gradescope, as root, when it builds the image. The system's Python stays as it is.
set -euo pipefail
umask 022
source_folder="$(cd "$(dirname "$0")" && pwd)"
[ -d "$source_folder/labkit" ] || source_folder=/autograder/source
# Not in the source folder, which student code may not enter.
current="$(dirname "$source_folder")/python"
venv="$source_folder/venv"

install_with() { # PYTHON PACKAGE
    "$1" -m venv --clear "$venv" && "$venv/bin/python" -m pip install --quiet "$2"
}

# Students write for the Python that they have, which is newer than the image's.
install_current_python() {
    install_with python3 "py-rattler==0.28.0" &&
        timeout 600 "$venv/bin/python" "$source_folder/get_python.py" "$current" &&
        python3 -c 'import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:], user="nobody"))' \
            "$current/bin/python" -S -c "import json" &&
        install_with "$current/bin/python" "pytest>=8.4,<10"
}

if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    apt-get install -y python3 python3-venv
fi
if ! install_current_python 2>"$source_folder/setup.log"; then
    tail -n 1 "$source_folder/setup.log"
    echo "WARNING: no current Python could be installed. Syntax newer than the system's will not load."
    install_with python3 "pytest>=8.4,<10"
fi
echo "Submissions will be graded with $("$venv/bin/python" --version)."
