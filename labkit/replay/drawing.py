"""What a page is told of a lab, so that it can draw that lab's puzzles."""

import math

from labkit.lab import Lab, lab_folder


def puzzle_data(lab: Lab, cells: str, first: int | None = None) -> dict[str, object]:
    """Return the shape, names and rules of a puzzle. `first` renumbers its rows and columns."""
    rules = lab.rules(math.isqrt(len(cells)))
    shift = 0 if first is None else first - rules.first
    return {
        "size": rules.size,
        "symbols": rules.symbols,
        "names": {symbol: lab.symbol_name(symbol) for symbol in rules.symbols[1:]},
        "first": rules.first + shift,
        "box": rules.box,
        "units": [{"name": f"{u.kind} {u.index + shift}", "cells": u.cells} for u in rules.units],
        "rules": [vars(rule) for rule in rules.rules],
    }


def look(lab: Lab) -> str:
    """Return the lab's own style sheet. Without one, its symbols are drawn in a plain grid."""
    sheet = lab_folder(lab.name) / "drawing.css"
    return sheet.read_text(encoding="utf-8") if sheet.exists() else ""
