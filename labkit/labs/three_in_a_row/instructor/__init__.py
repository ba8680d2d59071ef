"""The three-in-a-row solvers and puzzle makers. No handout gets this folder."""
