"""Building what leaves the instructor's hands: handouts, autograders and the Board's page."""
