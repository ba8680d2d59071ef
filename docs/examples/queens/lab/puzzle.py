"""The puzzle of the n queens lab. Students get this file."""

from labkit.api import PuzzleLab, Rule, diagonals

LAB = PuzzleLab(
    "queens",
    starter="queens.py",
    function="placeQueens",
    symbols={"Q": "queen"},
    one_in_each="row",
    units=diagonals,
    rules=[
        Rule("line", "Q.*Q", "holds two queens", kinds=["row", "column"]),
        Rule("diagonal", "Q.*Q", "holds two queens", kinds=["diagonal"]),
    ],
    steps={
        "line": "Keeps two queens out of one row or column",
        "diagonal": "Keeps two queens off one diagonal",
    },
)
