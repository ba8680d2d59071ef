"""What runs beside a student's Sudoku program, on the terms of `labkit.running.child`."""
