#!/usr/bin/env bash
# Run once by Gradescope, as root, when it builds the image. The system's Python stays as it is.
set -euo pipefail
source_folder="$(cd "$(dirname "$0")" && pwd)"
[ -d "$source_folder/labkit" ] || source_folder=/autograder/source

if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    apt-get install -y python3 python3-venv
fi
python3 -m venv "$source_folder/venv"
"$source_folder/venv/bin/python" -m pip install --quiet "pytest>=8.4,<10"
