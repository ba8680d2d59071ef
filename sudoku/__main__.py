"""The command line: `python -m sudoku [FILE] [--solver auto|handout|fast]`."""

import sys

from .dialogue import Dialogue
from .extras import terminal


def main() -> int:
    """Run the program. Returns 0 (solved), 1 (no solution) or 2 (bad file or usage)."""
    options = terminal.read_options()  # Beyond the lab, as is the next line.
    terminal.allow_any_character()
    dialogue = Dialogue(options.solver)
    try:
        if options.file is not None:
            return dialogue.answer_file(dialogue.locate(options.file))
        dialogue.run()
        return 0
    except (KeyboardInterrupt, BrokenPipeError):
        print("\nStopped.", file=sys.stderr)
        return 130  # the usual exit code after Ctrl-C


if __name__ == "__main__":
    sys.exit(main())
