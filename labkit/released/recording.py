"""What a replay's record once had."""

FIRST_LOOK = 4000
