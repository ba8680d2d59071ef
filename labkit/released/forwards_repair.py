"""Rows on their way into the table of forwards."""

FORWARDS: dict[str, list[str]] = {
    "mending.child": ["released.mending.child"],
    "mending.guide": ["released.mending.guide"],
    "mending.search": ["released.mending.search", "repair.search"],
    "mending.sieve": ["released.mending.sieve"],
    "mending.slips": ["released.mending.slips", "repair.slips"],
    "labs.sudoku.mending": ["released.mending.sudoku"],
    "labs.sudoku.mending.trial": ["released.mending.sudoku_trial"],
    "labs.three_in_a_row.mending": ["released.mending.three_in_a_row"],
    "labs.three_in_a_row.mending.trial": ["released.mending.three_in_a_row_trial"],
}
