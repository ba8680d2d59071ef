"""Reading what a course site gives: its download of submissions, and its export of the class."""
