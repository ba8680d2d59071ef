"""All that goes beyond the lab. The program enters it where a comment says "Beyond the lab".

- `hand_over` gives a search that would seem to hang to `fast_solver`, which works on a `bit_grid`.
- `layouts` reads files that are not in the lab's format, with `section` and `notation`.
- `faults` says what is wrong with a file or a grid that is far from that format.
- `paths` finds the file that the user meant.
- `terminal` reads the command line.
- `released` keeps the names of earlier versions working.
"""
