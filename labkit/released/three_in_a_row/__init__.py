"""The first findings and steps of three in a row."""
