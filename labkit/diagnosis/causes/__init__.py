"""From a violation to the line to look at. It knows no lab, and no name that a student chose.

The run is made again with every expression recorded. The value that decided is then followed back
for as long as the run shows it to be wrong. Which line to point at is a judgment, but every fact
that is given for it was recorded. Start at blame.py, which puts the questions in order.

What was recorded
    values.py, syntax.py   each value with its code
    dataflow.py            what a value was made from
    reads.py               which cells it was read from
    containers.py          each use of a list or a set of the student's own
    inquiry.py             all of these, for one violation

Questions for any violation
    language.py            a line that cannot mean what it says
    sharing.py             two things that are one
    container_faults.py    a container that breaks a law of container_laws.py

Questions for one kind of violation
    rejection.py           a value that fits was turned down
    acceptance.py          a broken rule was let through: rule_tests.py finds its tests, and
                           oversight.py, objection.py and unread.py ask why they missed it
    writes.py              a placement or an undo is wrong
    results.py             the answer is false, or was lost
    repetition.py          the search does not end
    crash.py               it crashed
    carried.py             it goes wrong only on a second puzzle

Steps that these share
    decision.py            down from a test to the line that decided it
    inputs.py              what was wrong in the values that it was given
    coverage.py            why a line did not read a cell
    related.py             the code to show beside it
"""
