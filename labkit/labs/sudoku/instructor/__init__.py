"""The Sudoku puzzle makers. No handout gets this folder."""
