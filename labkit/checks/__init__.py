"""Judging a submission's answers and design, and scoring them. The checks are in tests/labs."""
