"""The puzzle of the Binairo lab. Students get this file."""

from labkit.api import PuzzleLab, Rule

LAB = PuzzleLab(
    "binairo",
    based_on="three-in-a-row",
    starter="binairo.py",
    rules=[Rule("equal", r"^([BW]+) \1$", "are equal", pairs=True)],
    steps={"equal": "Turns back from two equal rows or columns"},
)
