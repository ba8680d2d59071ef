"""Looking for the small change that makes a submission right. No handout gets this folder.

`search` tries rewrites of the student's own text: `syntax` and `slips` for a program that cannot
run or be heard, `edits` for its logic. `trials` throws out nearly all of them on tiny puzzles, and
`accidents` those that pass for a wrong reason. What is left counts only once the lab's checks have
been run on it.
"""
