"""How late a student's work is, from what the site, the course and people say."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from labkit.course.late import Lateness
from labkit.gradebook.intake.moodle import Status
from labkit.gradebook.store.decisions import Decided
from labkit.gradebook.student import Student

ZONES = (-12, 14)  # the hours from UTC that a course's clock can be at


@dataclass(frozen=True)
class Timing:
    """What is known of when a submission came in."""

    lateness: Lateness
    submitted: datetime | None  # by the course's clock
    due: datetime | None  # for this student
    remark: str = ""  # if the site and the clock disagree
    gap: str = ""  # what would have to be known to say more


def site_status(student: Student) -> Status:
    """Return what a download alone tells."""
    lateness = {"yes": Lateness(least=1), "no": Lateness.exactly(0)}.get(student.late)
    if student.late == "yes" and student.minutes_late is not None:
        lateness = Lateness.exactly(student.minutes_late)
    return Status(student.time, lateness=lateness)


def likely_zone(time: str) -> float | None:
    """Return the hours from UTC that a course is likely at, or None for a time without a zone."""
    moment = _moment(time)
    if moment is None or moment.tzinfo is None:
        return None
    offset = moment.utcoffset() or moment.astimezone().utcoffset() or timedelta()
    return offset / timedelta(hours=1)


def timing(site: Status, decided: Decided, course_due: datetime | None, zone: float) -> Timing:
    """Return the timing. A person's word outranks the site's, and that allows for extensions."""
    own_due, own_time = _moment(decided.text("due")), _moment(decided.text("submitted"))
    due = own_due or _later(_moment(site.due), course_due)
    submitted = _by_the_course_clock(own_time or _moment(site.time), zone)
    clock = Lateness.by_the_clock(submitted, due) if submitted and due else None
    gap = "the course has no due date" if submitted else "the site does not say when it came in"
    remark = ""
    if own_time:
        lateness = clock or Lateness()
    elif own_due:
        lateness = clock or _on_time_or_unknown(site.lateness)
    elif clock and site.unread:
        lateness = Lateness(0, clock.most)
        gap = f"it came in after the due date, and the status {site.unread!r} cannot be read"
    elif clock and site.lateness:
        lateness = site.lateness.or_by_the_clock(clock)
        remark = _disagreement(site.lateness, clock)
    else:
        lateness = site.lateness or clock or Lateness()
    if site.is_outdated and not own_time:
        gap = "the worksheet is older than this submission; give --roster a new one"
    return Timing(lateness, submitted, due, remark, gap)


def _later(one: datetime | None, other: datetime | None) -> datetime | None:
    """Return the later of two moments, of which either may be unknown."""
    if one and other:
        return max(one, other)
    return one or other


def _by_the_course_clock(moment: datetime | None, zone: float) -> datetime | None:
    """Return a moment without a zone, as the course's clock showed it."""
    if moment is None or moment.tzinfo is None:
        return moment
    course_zone = timezone(timedelta(hours=zone))
    return moment.astimezone(course_zone).replace(tzinfo=None)


def _on_time_or_unknown(said: Lateness | None) -> Lateness:
    """Return what is left of the site's word after an extension: only "on time" still holds."""
    was_on_time = said and not said.most
    return Lateness.exactly(0) if was_on_time else Lateness()


def _disagreement(said: Lateness, clock: Lateness) -> str:
    """Return a remark on how the site's word and the clock differ, or ""."""
    if said.least and clock.most < said.least - 1:
        return "counted from your due date, which is later than the site's"
    if clock.most and not said.most:
        return "after your due date, but on time for the site"
    return ""


def _moment(text: str) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
