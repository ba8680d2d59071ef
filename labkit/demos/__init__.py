"""Replays of the kit's own solvers: the Sudoku search, and three in a row by hand."""
