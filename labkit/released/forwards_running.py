"""Rows on their way into the table of forwards."""

FORWARDS: dict[str, list[str]] = {}
