"""Both readers make of each generated file what release 8947465 made of it."""

import json

import pytest

from layouts import RECORDED, readings
from support import ROOT


@pytest.mark.parametrize("kind", RECORDED)
def test_a_file_reads_as_it_did_in_the_release(tmp_path, kind):
    record = json.loads((ROOT / "tests/kit/released/layouts_8947465.json").read_bytes())
    pairs = zip(record[kind].split(), readings(kind, tmp_path), strict=True)
    changed_seeds = [seed for seed, (then, now) in enumerate(pairs) if then != now]
    assert changed_seeds == []
