"""The size and speed of a replay of 200,000 steps on a 14x14 board, in Chromium.

python tests/benchmarks/replay.py
"""

import random
import tempfile
from pathlib import Path

from timing import seconds

from samples_three import PLAIN
from support import BOARDS, labkit, open_browser, write

# From the scrubber's event until the frame that shows it has been painted.
SCRUB = """async (step) => {
  const scrubber = document.getElementById("scrubber"), start = performance.now();
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, open_browser() as browser:
        folder = write(Path(name), {"plain.py": PLAIN})
        path = folder / "page.html"
        labkit("watch", BOARDS / "allBlank14.in", "--solver", folder / "plain.py", "-o", path)
        page = browser.new_page()
        opening = seconds(page.goto, path.as_uri())
        assert page.get_attribute("#scrubber", "max") == "200000"
        steps = [200_000, *random.Random(1).sample(range(200_000), 100)]
        scrubs = sorted(page.evaluate(SCRUB, step) for step in steps)
        print(f"{path.stat().st_size / 1e6:.2f} MB, opens in {opening:.2f} s")
        print(f"A scrub: median {scrubs[50]:.0f} ms, slowest of 101 {scrubs[-1]:.0f} ms")
