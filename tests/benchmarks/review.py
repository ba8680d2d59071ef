"""How long the review page takes to move to the next student, and to save, in Chromium.

python tests/benchmarks/review.py
"""

import statistics
import tempfile
from pathlib import Path

from timing import seconds

from samples_class import GAVE_UP, LARGE, hand_in, new_folder, report, result, serving
from support import open_browser
