"""Which submission belongs to which rows of the rosters. What is not sure is left to be asked."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from labkit.gradebook.intake.classroom import Account
from labkit.gradebook.intake.roster import Roster, Row
from labkit.gradebook.marks.finder import Finder, Match
from labkit.gradebook.store.decisions import NOBODY
from labkit.gradebook.student import CANVAS, Student

MOST_PARTNERS = 4  # a larger group is more likely a section, and is asked about


@dataclass
class Join:
    """The class's submissions, by id, against the rosters' rows."""

    matches: dict[str, Match] = field(default_factory=dict)
    roster_of: dict[Row, Roster] = field(default_factory=dict)
    own_work: dict[Row, Student] = field(default_factory=dict)  # even if another's counts for it
    set_aside: set[str] = field(default_factory=set)  # by a person's word

    def rows(self, student_id: str) -> list[Row]:
        return self.matches.get(student_id, Match()).rows


def is_anonymous(student: Student) -> bool:
    """Return whether Canvas hides whose a submission is, so that no row can be found."""
    return student.site == CANVAS and student.name == "anon"


def join_rosters(
    rosters: Sequence[Roster],
    students: Sequence[Student],
    accounts: Sequence[Account] = (),
    answers: Mapping[str, str] | None = None,
    empty: Collection[str] = (),
) -> Join:
    """Return the join. `answers` are people's, and the `empty` submissions hold no program."""
    if not rosters:
        return Join()
    finder = Finder(rosters, students, accounts)
    students = [student for student in students if not is_anonymous(student)]
    join = Join({student.id: finder.find(student) for student in students}, finder.roster_of)
    for student in students:
        if not join.matches[student.id].is_team:
            join.own_work |= dict.fromkeys(join.rows(student.id), student)
    told = _apply_what_people_said(join, answers or {})
    _refuse_shared_rows(join, students)
    _add_partners(join, finder, told, empty)
    _offer_no_taken_row(join)
    return join


def _apply_what_people_said(join: Join, answers: Mapping[str, str]) -> set[str]:
    """Apply the answers and the roster's column Submission, and return whom they speak of.

    An answer names all of a submission's rows. The column adds to those that are sure.
    """
    answered = _rows_by_answer(join, answers)
    given = _rows_by_column(join) | answered
    taken = {row for rows in given.values() for row in rows}
    for key, match in join.matches.items():
        if key in answered:
            match = Match(answered[key], is_team=match.is_team)
        elif key in given:
            free = [row for row in match.rows if row not in taken]
            match = Match([*free, *given[key]], is_team=match.is_team)
        else:
            match = _without_rows(match, taken)
        join.matches[key] = match
        if not match.rows and not match.doubt:
            join.set_aside.add(key)
    return set(given)


def _rows_by_column(join: Join) -> dict[str, list[Row]]:
    """Return the rows that the roster's column Submission gives to each submission."""
    given: dict[str, list[Row]] = {}
    for row in join.roster_of:
        if row.submission in join.matches:
            given.setdefault(row.submission, []).append(row)
    return given


def _rows_by_answer(join: Join, answers: Mapping[str, str]) -> dict[str, list[Row]]:
    """Return the rows that people's answers give to each submission."""
    given = {}
    for key, answer in answers.items():
        named = answer.split("\n")
        rows = [row for row in join.roster_of if str(row) in named]
        is_for_another_roster = not rows and answer != NOBODY
        if key in join.matches and not is_for_another_roster:
            given[key] = rows
    return given


def _without_rows(match: Match, taken: set[Row]) -> Match:
    """Return what is left of a match once some rows are given to other submissions."""
    offers = [offer for offer in match.offers if taken.isdisjoint(offer)]
    if match.is_tie and len(offers) == 1:  # its namesakes' rows are spoken for
        return Match(offers[0])
    free = [row for row in match.rows if row not in taken]
    keeps_its_favorite = match.has_a_favorite and offers[:1] == match.offers[:1]
    return replace(match, rows=free, offers=offers, has_a_favorite=keeps_its_favorite)


def _refuse_shared_rows(join: Join, students: Sequence[Student]) -> None:
    """Take a row from all of the submissions that claim it, if several do."""
    claims: dict[Row, list[Student]] = {}
    for student in students:
        for row in join.rows(student.id):
            claims.setdefault(row, []).append(student)
    for row, claimants in claims.items():
        for student in claimants if len(claimants) > 1 else ():
            other = next(one for one in claimants if one is not student)
            match = join.matches[student.id]
            doubt = f"the submission of {other.name} ({other.id}) could also be {row}"
            rows = [one for one in match.rows if one is not row]
            offers = match.offers or [match.rows]
            join.matches[student.id] = Match(rows, doubt, offers, match.is_team, False)


def _add_partners(join: Join, finder: Finder, told: set[str], empty: Collection[str]) -> None:
    """Give the one program that a group handed in to all of its members."""
    owner = {row: key for key, match in join.matches.items() for row in match.rows}
    in_doubt = _rows_in_doubt(join)
    for key, match in list(join.matches.items()):
        is_one_students = len(match.rows) == 1 and not match.is_team
        if not is_one_students or key in told or key in empty:
            continue
        members = finder.group_of(match.rows[0])
        others = {owner[row] for row in members if row in owner} - {key}
        another_counts = any(other not in empty or other in told for other in others)
        if len(members) == 1 or another_counts:
            continue
        if not others and len(members) <= MOST_PARTNERS and in_doubt.isdisjoint(members):
            join.matches[key] = Match(members)
        else:
            _ask_about_partners(join, key, match.rows[0], members, others)


def _rows_in_doubt(join: Join) -> set[Row]:
    """Return the rows that may yet get work of their own: those on offer, while any has no row."""
    matches = join.matches.values()
    if not any(match.doubt and not match.rows for match in matches):
        return set()
    return {row for match in matches for offer in match.offers for row in offer}


def _ask_about_partners(
    join: Join, key: str, own: Row, members: list[Row], without_a_program: set[str]
) -> None:
    """Leave it to a person whether a submission counts for the whole of its student's group."""
    doubt = f"it is the only program from the group {own.group}"
    offers = [members, [own]] if len(members) <= MOST_PARTNERS else [[own], members]
    join.matches[key] = Match([own], doubt, offers)
    for other in without_a_program:
        doubt = "it holds no program, and a partner's does"
        join.matches[other] = Match([], doubt, [[], join.rows(other)])


def _offer_no_taken_row(join: Join) -> None:
    """Offer no row that is another submission's, and call none likely that two are offered."""
    taken = {row for match in join.matches.values() for row in match.rows}
    wanted = Counter(row for m in join.matches.values() for own in m.offers[:1] for row in own)
    for key, match in join.matches.items():
        if not match.rows and match.offers:
            offers = [offer for offer in match.offers if taken.isdisjoint(offer)]
            is_clear = match.offers[0] in offers and all(wanted[r] == 1 for r in match.offers[0])
            has_a_favorite = match.has_a_favorite and is_clear
            join.matches[key] = replace(match, offers=offers, has_a_favorite=has_a_favorite)
