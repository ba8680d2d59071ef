"""Questions on paper: a quiz on each student's own program, and worksheets. In no handout.

puzzles.py     small puzzles with a dead end, and the lab's own search of them
questions.py   questions that a search tree answers
student.py     one student's quiz, from runs of their program
listing.py     the part of a program that is printed
worksheet.py   versions of equal difficulty, and the tree to fill in
pages.py       the printed pages
writing.py     a class's quiz, or a worksheet, as files
saved.py       what a grades folder keeps of a quiz, for the review page
"""
