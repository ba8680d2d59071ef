"""Rows on their way into the table of forwards."""

_STORE, _MARKS, _REPORTS = "gradebook.store", "gradebook.marks", "gradebook.reports"

FORWARDS: dict[str, list[str]] = {
    "gradebook.book": [f"{_MARKS}.book"],
    "gradebook.code": [f"{_STORE}.code"],
    "gradebook.decisions": [f"{_STORE}.decisions"],
    "gradebook.download": ["released.gradebook", "gradebook.intake.download"],
    "gradebook.grade": ["released.gradebook", "gradebook.grading"],
    "gradebook.history": [f"{_STORE}.history"],
    "gradebook.lecture": ["released.overview", f"{_REPORTS}.lecture"],
    "gradebook.lock": [f"{_STORE}.lock"],
    "gradebook.mark": [f"{_MARKS}.grade"],
    "gradebook.names": [f"{_REPORTS}.anonymize"],
    "gradebook.overrides": [f"{_STORE}.overrides"],
    "gradebook.overview": ["released.overview", f"{_REPORTS}.overview"],
    "gradebook.records": [f"{_STORE}.folder", "gradebook.student", f"{_STORE}.settings"],
    "gradebook.reports": ["released.overview", "gradebook.publish"],
    "gradebook.rerun": [f"{_MARKS}.changes", f"{_STORE}.published"],
    "gradebook.review.code": ["gradebook.review.highlight"],
    "gradebook.review.desk": ["released.gradebook", "gradebook.review.session"],
    "gradebook.scheme": [f"{_STORE}.course_copy"],
    "gradebook.settings": [f"{_STORE}.settings"],
    "gradebook.sheet": ["released.overview", f"{_REPORTS}.feedback"],
    "gradebook.similarity": [f"{_MARKS}.similarity"],
    "gradebook.upload": ["released.upload"],
    "gradebook.upload.export": ["gradebook.intake.export"],
    "gradebook.upload.files": ["released.upload"],
    "gradebook.upload.join": ["released.upload"],
    "gradebook.upload.layouts": ["gradebook.intake.layouts"],
    "gradebook.upload.roster": ["released.upload", "gradebook.intake.roster"],
}
