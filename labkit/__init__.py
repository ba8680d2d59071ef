"""The kit around the two labs. `python -m labkit --help` lists its commands.

Students get `running` (student code in a child process), `checks` (judging and scoring) and
`replay` (the search as a web page). These import nothing from the instructor's subpackages:
`puzzles` (solving and making puzzles), `demos` (pages of our own solvers), `handouts`,
`gradebook` and `reference`.
"""
