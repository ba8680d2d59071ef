"""Solving, explaining and making puzzles. Nothing here is ever handed to students."""
