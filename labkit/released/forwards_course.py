"""Rows on their way into the table of forwards."""

FORWARDS: dict[str, list[str]] = {
    "course.table": [],
    "labs.three_in_a_row.driver": ["released.three_in_a_row.driver"],
    "labs.three_in_a_row.fixtures": ["checks.fixtures"],
}
