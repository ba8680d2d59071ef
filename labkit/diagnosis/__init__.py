"""Judging a run: trace -> search tree -> violations -> cause -> words."""
