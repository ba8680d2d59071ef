"""Where the released names are now: for each old module, the modules that hold its names."""

from labkit.released import forwards_course, forwards_given, forwards_gradebook

_THREE, _SUDOKU = "labs.three_in_a_row", "labs.sudoku"

FORWARDS: dict[str, list[str]] = {
    "kit": ["released.kit", "errors", "paths", "text", "lab"],
    "rows": ["released.rows", f"{_THREE}.rows", "running.trace"],
    "checks.causes": ["released.causes"],
    "checks.containers": [f"{_SUDOKU}.containers"],
    "checks.design": [f"{_SUDOKU}.design"],
    "checks.grading": ["released.grading"],
    "checks.plugin": ["checks.fixtures", f"{_THREE}.fixtures", f"{_SUDOKU}.fixtures"],
    "checks.report": ["released.grading"],
    "checks.sudoku_dialogue": [f"{_SUDOKU}.dialogue"],
    "checks.three_in_a_row": ["released.grading", f"{_THREE}.under_test"],
    "checks.writes": ["released.writes"],
    "demos": [],
    "demos.by_hand": [f"{_THREE}.instructor.by_hand"],
    "demos.commands": [f"{_THREE}.instructor.commands", "released.replay"],
    "demos.sudoku_replay": ["released.replay"],
    "gradebook.download": ["released.gradebook"],
    "gradebook.grade": ["released.gradebook"],
    "gradebook.records": ["gradebook.student", "gradebook.settings"],
    "gradebook.overview": ["released.overview"],
    "handouts.contents": [f"{_THREE}.instructor.handout"],
    "puzzles": [],
    "puzzles.board_cases": [f"{_THREE}.instructor.cases"],
    "puzzles.case_sets": ["checks.cases"],
    "puzzles.chance": ["chance"],
    "puzzles.commands": ["handouts.generate", f"{_THREE}.instructor.commands"],
    "puzzles.deduce": [f"{_THREE}.instructor.deduce"],
    "puzzles.effort": [f"{_THREE}.instructor.effort"],
    "puzzles.explain": [f"{_THREE}.instructor.explain"],
    "puzzles.grid": [f"{_THREE}.instructor.grid"],
    "puzzles.lines": [f"{_THREE}.instructor.lines"],
    "puzzles.make_boards": [f"{_THREE}.instructor.make_boards"],
    "puzzles.make_sudoku": [f"{_SUDOKU}.instructor.make_sudoku"],
    "puzzles.plugin": [],  # its option and its cases are now checks.plugin's
    "puzzles.sudoku_cases": [f"{_SUDOKU}.instructor.cases"],
    "replay.commands": [f"{_THREE}.rows"],
    "replay.page": ["released.replay"],
    "replay.record": ["released.replay"],
    "running.process": ["released.running", "running.launch"],
    "running.runner": ["released.running", f"{_SUDOKU}.conversation"],
    "running.submission": ["running.locating", "released.kit"],
    "checks.course": ["course.folder"],
    "checks.ini": ["course.ini"],
    "checks.late": ["course.late"],
    "checks.own_cases": ["course.own_cases"],
    "checks.table": ["course.table"],
    "search.rules": ["diagnosis.rules"],
    "search.finding": ["diagnosis.finding"],
    "search.shrink": ["diagnosis.shrink"],
    "mending": ["repair"],
    "mending.child": ["repair.child"],
    "mending.conditions": ["repair.conditions"],
    "mending.edits": ["repair.edits"],
    "mending.expressions": ["repair.expressions"],
    "mending.guide": ["repair.guide"],
    "mending.names": ["repair.names"],
    "mending.search": ["repair.search"],
    "mending.sieve": ["repair.sieve"],
    "mending.slips": ["repair.slips"],
    "mending.source": ["repair.source"],
    "mending.statements": ["repair.statements"],
    "mending.syntax": ["repair.syntax"],
    "labs.sudoku.mending": ["labs.sudoku.repair"],
    "labs.sudoku.mending.dialogue": ["labs.sudoku.repair.dialogue"],
    "labs.sudoku.mending.trial": ["labs.sudoku.repair.trial"],
    "labs.three_in_a_row.mending": ["labs.three_in_a_row.repair"],
    "labs.three_in_a_row.mending.trial": ["labs.three_in_a_row.repair.trial"],
}

# Attributes that a released class had, and where their values are now.
ATTRIBUTES = {
    "checks.grading": {
        "Grading": {"solver": "examiner", "program": "examiner", "design": "examiner.design"}
    },
}

for _more in (forwards_course, forwards_given, forwards_gradebook):
    FORWARDS |= _more.FORWARDS
