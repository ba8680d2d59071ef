"""A guide to mending, as release 8947465 took one."""

import re

from labkit.mending.guide import Guide, Probe
from labkit.mending.slips import SURE
from labkit.mending.source import Patch, Rewrite


class QueensGuide(Guide):
    driver = ("labkit.mending.child", f"{__name__}.trial")
    empties = ('"-"',)
    sizes = ("len({0})",)

    def probes(self, grading):
        solvable = [Probe({"size": size, "solvable": True}, 50_000, True) for size in (1, 4, 5)]
        return [*solvable, Probe({"size": 3, "solvable": False}, 50_000)]

    def slips(self, source, seen):
        if seen[0].probe.task["size"] == 1 and not seen[0].passed:
            crosses = [Patch(*found.span(), '"Q"') for found in re.finditer('"X"', source.text)]
            yield Rewrite("a queen is written Q", SURE, source.name, tuple(crosses))


GUIDE = QueensGuide()
