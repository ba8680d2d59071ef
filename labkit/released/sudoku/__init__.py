"""The first diagnosis of Sudoku programs."""
