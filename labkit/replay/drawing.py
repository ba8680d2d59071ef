"""What a page is told of a lab, so that it can draw that lab's puzzles."""

import math
from dataclasses import replace

from labkit.lab import Lab
from labkit.text import decode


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
        "units": [
            {
                "kind": unit.kind,
                "index": unit.index + shift,
                "name": str(replace(unit, index=unit.index + shift)),
                "cells": unit.cells,
            }
            for unit in rules.units
        ],
        "rules": [vars(rule) for rule in rules.rules],
    }


def look(lab: Lab) -> str:
    """Return the lab's own style sheet. Without one, its symbols are drawn in a plain grid."""
    sheet = lab.style_sheet()
    return decode(sheet.read_bytes()) if sheet else ""
