"""The page on which a graded class is marked, and the local server behind it."""
