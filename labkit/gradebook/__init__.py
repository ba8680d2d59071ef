"""Grading a class: from a course site's download to a spreadsheet, feedback and an overview."""
