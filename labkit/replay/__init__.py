"""Replaying a search, step by step, in a web page."""
