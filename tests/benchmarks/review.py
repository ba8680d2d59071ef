"""How long the review page takes to move to the next student, and to save, in Chromium.

python tests/benchmarks/review.py
"""

import statistics
import tempfile
from pathlib import Path

from timing import seconds

from samples_class import GAVE_UP, LARGE, hand_in, new_folder, report, result, serving
from support import open_browser

# From an act until the frame that shows its outcome has been painted.
TIMED = """async (act) => {
  const heading = () => document.querySelector("#heading h2").textContent, before = heading();
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: act, bubbles: true }));
  const saved = document.getElementById("saved");
  const isDone = () => (act === "j" ? heading() !== before : saved.textContent.startsWith("Saved"));
  do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  while (!isDone());
  return performance.now() - start;
}"""


def measure(browser, folder, size):
    new_folder(folder)
    for number in range(size):
        hand_in(folder, str(number), result(LARGE, GAVE_UP) if number % 3 == 0 else None)
    report(folder)
    with serving(folder) as server, browser.new_context() as context:
        page = context.new_page()
        opening = seconds(
            lambda: (page.goto(server.address), page.wait_for_selector("#heading h2"))
        )
        taken = {"next student": [], "save": []}
        for _ in range(21):
            taken["next student"].append(page.evaluate(TIMED, "j"))
            taken["save"].append(page.evaluate(TIMED, "d"))
            page.wait_for_timeout(300)
    print(f"{size} students: opens in {opening:.2f} s")
    for act, times in taken.items():
        print(f"  {act}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, open_browser() as chromium:
        for students in (200, 2000):
            measure(chromium, Path(name, str(students)), students)
