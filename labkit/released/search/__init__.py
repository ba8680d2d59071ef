"""Reading a trace: shrinking a failing puzzle, and finding its first wrong step."""
