"""The kit around the labs. `python -m labkit --help` lists its commands.

Students get `running` (student code in a child process), `search` (reading its trace), `checks`
(judging and scoring), `replay` (the search as a web page) and their lab's folder in `labs`. These
import nothing from the instructor's side: each lab's `instructor`, `mending`, `handouts`,
`gradebook` and `reference`.
"""

from labkit import released

released.install()
