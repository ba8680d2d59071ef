"""From a violation to the line to look at. It knows no lab, and no name that a student chose.

The run is made again with every expression recorded (`values.py`). The value that decided is then
followed back (`dataflow.py`) for as long as the run shows it to be wrong. `blame.py` says which
questions are put to the run for each violation. Which line to point at is a judgment, but every
fact that is given for it was recorded.
"""
