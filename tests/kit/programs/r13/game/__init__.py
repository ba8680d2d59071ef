"""My Sudoku package."""
