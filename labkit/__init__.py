"""The kit around the labs. `python -m labkit --help` lists its commands.

Students get `running` (student code in a child process), `diagnosis` (judging its trace), `checks`
(scoring), `course` (the settings), `replay` (the search as a web page) and their lab's folder in
`labs`. These import nothing from the instructor's side: each lab's `instructor`, `repair`,
`handouts`, `gradebook` and `reference`. A course's own checks and lab import `labkit.api`.
"""

# Every entry point passes through here, so this file keeps to what any Python 3 can read.
import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("This needs Python 3.10 or later, but this is Python " + sys.version.split()[0] + ".")


def _put_the_library_first() -> None:
    """Keep a student's typing.py or random.py from being imported in place of Python's own.

    In a handout, the kit's folder is the student's. So may the current folder be, which
    `python -m` searches first. Nothing in that one may stand in for a package either.
    """
    ours = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    current = os.path.realpath(".") if sys.argv[:1] == ["-m"] else None

    for entry in sys.path[:]:
        if os.path.realpath(entry) == ours and not ours.endswith("-packages"):
            sys.path.remove(entry)
            installed = [at for at, other in enumerate(sys.path) if other.endswith("-packages")]
            sys.path.insert(installed[0] if installed else len(sys.path), entry)
        elif os.path.realpath(entry) == current:
            sys.path.remove(entry)
            sys.path.append(entry)


_put_the_library_first()

# A handout has this folder only if a course's own checks need it.
if os.path.exists(os.path.join(os.path.dirname(__file__), "released", "__init__.py")):
    from labkit import released

    released.install()
