"""Judging a run once, for all that speaks of it: the checks, the feedback and the replay.

tree.py          a trace as a search tree
obligations.py   each sentence of the lab text, checked on that tree, which gives violations
judgment.py      a run's violations, earliest first
causes/          for one violation, the line to look at, with the facts that lead there
wording.py       all the English
diagnoser.py     the runs that this takes, from a failed check to its finding
steps.py         which steps of the algorithm the judgments show to work
search_kind.py   whether it is a backtracking search: by those, or else by what recursion.py reads
progress.py      the runs that the steps take
"""
