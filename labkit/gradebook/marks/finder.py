"""Looking one submission up on the rosters. Only an equal and unique id or whole name is sure."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from labkit.gradebook.intake.classroom import Account
from labkit.gradebook.intake.roster import Roster, Row
from labkit.gradebook.marks import names
from labkit.gradebook.student import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    CLASSROOM,
    MOODLE,
    Person,
    Student,
)

NOT_FOUND = "no id or whole name on the roster is equal to it"
_TIE = "several rows fit it"


@dataclass(frozen=True)
class Match:
    """The rows that are sure to be a submission's, and what is left to ask."""

    rows: list[Row] = field(default_factory=list)
    doubt: str = ""  # why a person should be asked
    offers: list[list[Row]] = field(default_factory=list)  # answers, the likeliest first
    is_team: bool = False  # whether the site took it as a team's
    has_a_favorite: bool = True  # whether the first offer is likelier than the others

    @property
    def is_tie(self) -> bool:
        return self.doubt == _TIE


class Finder:
    """The rosters' rows, indexed for one class of submissions."""

    def __init__(
        self, rosters: Sequence[Roster], students: Sequence[Student], accounts: Sequence[Account]
    ) -> None:
        for roster in rosters:
            if roster.site == MOODLE and not any(row.group for row in roster.rows):
                _find_the_groups(roster, students)
        self.roster_of = {row: roster for roster in rosters for row in roster.rows}
        self._rows, self._accounts = list(self.roster_of), accounts
        self._sites = {roster.site for roster in rosters}
        self._titles = {names.whole(a.title) for roster in rosters for a in roster.assignments}
        self._domains = {one.partition("@")[2] for row in self._rows for one in row.ids} - {""}

        self._keys = self._index(lambda row: [f"{self.roster_of[row].site} {row.key}"])
        self._ids = self._index(self._ids_of)
        self._groups = self._index(lambda row: [names.whole(row.group)])
        self._forward = self._index(lambda row: [names.whole(row.name)])
        self._backward = self._index(lambda row: [names.whole(row.family_first)])
        self._spelled = self._index(lambda row: map(names.letters, (row.name, row.family_first)))

        # What the class as a whole shows. Each of these may use the ones above it.
        orders = self._count_name_orders(students)
        self._has_backward = orders["backward"] > 0
        self._is_backward = orders["backward"] > 1 and not orders["forward"]
        self._ids_are_known = self._knows_an_id(students)
        self._is_another_worksheet = self._most_numbers_disagree(students)
        self._told = self._sure_prefixes(students)
        self._prefixes = self._count_prefixes(students)

    def knows(self, name: str) -> bool:
        """Return whether the name of a plain folder is a student's id or whole name."""
        whole = names.whole(name)
        return bool(self._by_ids([name]) or whole in self._forward or whole in self._backward)

    def find(self, student: Student) -> Match:
        if student.site == CANVAS and CANVAS in self._sites:
            return self._canvas(student)
        if student.site == MOODLE and MOODLE in self._sites:
            return self._moodle(student)
        if self._readings(student):
            return self._prefixed(student)
        if not student.people and not self._forward.get(names.whole(student.name)):
            team_name = student.name.partition(" - ")[0] if student.site == BRIGHTSPACE else ""
            if team := self._team(student.name) or self._team(team_name):
                return Match(team, is_team=True)
        return _together([self._person(one, student.site) for one in _people(student)])

    def group_of(self, row: Row) -> list[Row]:
        """Return the rows of a student's group, with their own."""
        members = self._groups.get(names.whole(row.group), [row])
        return [one for one in members if self.roster_of[one] is self.roster_of[row]]

    def _count_name_orders(self, students: Sequence[Student]) -> Counter[str]:
        """Return how many names fit the rosters only forward, and how many only backward."""
        people = [person for student in students for person in _people(student)]
        return Counter(self._order_shown(person) for person in people)

    def _knows_an_id(self, students: Sequence[Student]) -> bool:
        """Return whether any id that came with a submission is on the rosters."""
        return any(self._by_ids(person.ids) for student in students for person in student.people)

    def _most_numbers_disagree(self, students: Sequence[Student]) -> bool:
        """Return whether most of Moodle's numbers lead to a row with another name."""
        from_moodle = [student for student in students if student.site == MOODLE]
        numbered = [student for student in from_moodle if self._by_key(MOODLE, student.id)]
        agreeing = [one for one in numbered if self._moodle_rows(one) or self._team(one.name)]
        return 2 * len(agreeing) < len(numbered)

    def _sure_prefixes(self, students: Sequence[Student]) -> set[str]:
        """Return the assignment's names, from the submissions that can be read in just one way."""
        prefixes = set()
        for student in students:
            readings = self._readings(student)
            if len(readings) == 1:
                prefix, _ = readings[0]
                prefixes.add(prefix)
        return prefixes

    def _count_prefixes(self, students: Sequence[Student]) -> Counter[str]:
        """Return how often each prefix stands before a known login."""
        counts: Counter[str] = Counter()
        for student in students:
            for prefix, login in self._readings(student):
                if self._login(student, login):
                    counts[prefix] += 1
        return counts

    def _canvas(self, student: Student) -> Match:
        """Canvas's id is a user's. A group has its own name, and the id of one member."""
        own = self._by_key(CANVAS, student.id)
        if len(own) != 1:
            return _tie(own) if own else self._near(student.name, [student.id])
        (row,) = own
        exact = self._by_name(student.name, CANVAS)
        if names.spells(student.name, row) and (row in exact or not exact):
            return Match(own)
        if row.group and names.letters(row.group) == names.letters(student.name):
            return Match(self.group_of(row), is_team=True)
        if others := exact or self._spelled.get(names.letters(student.name)):
            return Match(
                [], f"its id is that of {row}, but its name is another's", [others[:1], own]
            )
        if names.has_a_part(student.name, row) or not names.letters(student.name):
            return Match(own)
        if row.group:
            return Match(self.group_of(row), is_team=True)
        doubt = f"it has the id of {row} and the name {student.name}, as a group's work has"
        return Match(own, doubt, [own], has_a_favorite=False)

    def _moodle(self, student: Student) -> Match:
        """Each assignment numbers its participants anew, and a team has its group's number."""
        own = self._moodle_rows(student)
        if own and self._is_another_worksheet:
            return Match([], "most numbers on this worksheet are other students'", [own])
        if own:
            return Match(own) if len(own) == 1 else _tie(own)
        if team := self._team(student.name):
            return Match(team, is_team=True)
        near = self._near(student.name, [])
        if numbered := self._by_key(MOODLE, student.id):
            doubt = f"its number is that of {numbered[0]}, as on another assignment's worksheet"
            return replace(near, doubt=doubt)
        return near

    def _moodle_rows(self, student: Student) -> list[Row]:
        """Return the rows with a submission's number and, unless marking is blind, its name."""
        exact = self._forward.get(names.whole(student.name), [])

        def agrees(row: Row) -> bool:
            identifier = row.cells[self.roster_of[row].layout.key]
            is_hidden = names.letters(identifier) == names.letters(student.name) + row.key
            after_group = names.letters(student.name) == names.letters(row.group + row.name)
            is_unnamed = not row.name and not self._team(student.name)
            is_spelled = names.spells(student.name, row) and (row in exact or not exact)
            return is_hidden or is_unnamed or after_group or is_spelled

        return list(filter(agrees, self._by_key(MOODLE, student.id)))

    def _team(self, name: str) -> list[Row]:
        members = self._groups.get(names.whole(name), [])
        return members if len({(self.roster_of[row], row.group) for row in members}) == 1 else []

    def _readings(self, student: Student) -> list[tuple[str, str]]:
        """Return each way to part "<assignment>_<username>", or a clone's name, in two."""
        if student.site == BLACKBOARD:
            name, separator = student.address or f"_{student.id}", "_"
        elif student.site == CLASSROOM or (self._accounts and not student.site):
            name, separator = student.id, "-"
        else:
            return []
        if student.name != student.id:  # a receipt, or the name of the clones' folder, has told
            login = student.id if student.site == BLACKBOARD else student.name
            return [(name.removesuffix(login), login)]
        ends = [gap.end() for gap in re.finditer(separator, name)]
        return [(name[:end], name[end:]) for end in ([0] if not student.site else []) + ends]

    def _prefixed(self, student: Student) -> Match:
        """Find a login behind an assignment's name, where it is sure which part is which."""
        readings = self._readings(student)
        known = [
            login
            for prefix, login in readings
            if prefix in self._told or names.whole(prefix) in self._titles
        ]
        longest = [login for _, login in readings[:1] if self._login(student, login)]
        as_others = [login for prefix, login in readings if self._prefixes[prefix] > 1]
        sure = known[-1:] or longest or as_others
        if sure and (match := self._login(student, sure[0])):
            return match
        offers = [m.rows for _, login in readings if (m := self._login(student, login)) and m.rows]
        if offers:
            doubt = "only a part of its name is a login on the roster"
            return Match([], doubt, offers, has_a_favorite=not sure)
        if not student.site:
            return self._person(_people(student)[0], student.site)
        return self._near(student.name, [login for _, login in readings])

    def _login(self, student: Student, login: str) -> Match | None:
        if student.site == BLACKBOARD or not self._accounts:
            is_our_site = student.site in self._sites
            rows = self._by_key(student.site, login) if is_our_site else self._by_ids([login])
            return (Match(rows) if len(rows) == 1 else _tie(rows)) if rows else None
        accounts = [one for one in self._accounts if one.login.casefold() == login.casefold()]
        if not accounts and (team := names.whole(login)):
            accounts = [one for one in self._accounts if names.whole(one.team) == team]
        people = [Person(account.identifier, [account.identifier]) for account in accounts]
        return _together([self._person(person, "") for person in people]) if people else None

    def _person(self, person: Person, site: str) -> Match:
        """Find one person by their id, or else by their name, or else offer the rows alike."""
        by_name = self._by_name(person.name, site)
        by_id = self._by_ids(person.ids)
        if not site and not by_id:  # a plain folder may be named by Canvas's own id
            by_id = self._by_key(CANVAS, person.name)
        if by_id:
            return _found_by_id(person, by_id, by_name)
        if by_name:
            return self._found_by_name_alone(person, by_name)
        return self._near(person.name, person.ids)

    def _found_by_name_alone(self, person: Person, by_name: list[Row]) -> Match:
        if len(by_name) > 1:
            return _tie(by_name)
        if _is_named(person) and person.ids and self._ids_are_known:
            return Match([], "its name is on the roster, but with another id", [by_name])
        return Match(by_name)

    def _by_name(self, name: str, site: str) -> list[Row]:
        """Return the rows with a whole name, in the order that the class's names are in."""
        if site == CANVAS:  # which runs the family name and the given name together
            rows = self._spelled.get(names.letters(name), [])
            run_together = names.whole(name).replace(" ", "")
            return [r for r in rows if names.whole(r.family_first).replace(" ", "") == run_together]
        forward = self._forward.get(names.whole(name), [])
        backward = self._backward.get(names.whole(name), [])
        if "," in name:
            return forward
        if self._is_backward:
            return backward
        return (
            list(dict.fromkeys(forward + backward)) if forward and self._has_backward else forward
        )

    def _order_shown(self, person: Person) -> str:
        name = names.whole(person.name)
        if "," in person.name or (name in self._forward) == (name in self._backward):
            return ""
        return "forward" if name in self._forward else "backward"

    def _near(self, name: str, ids: list[str]) -> Match:
        offers = [[row] for row in names.alike(name, ids, self._rows)]
        if offers and any(names.could_become(one, offers[0][0].key) for one in ids):
            return Match([], "a spreadsheet seems to have changed its id on the roster", offers)
        # Only what is all but equal is offered as likely: another Smith is most often someone else.
        close = [row for (row,) in offers if names.is_close(name, ids, row)]
        return Match([], NOT_FOUND, offers, has_a_favorite=[close] == offers[:1])

    def _by_key(self, site: str, key: str) -> list[Row]:
        return self._keys.get(f"{site} {key}".casefold(), [])

    def _by_ids(self, ids: list[str]) -> list[Row]:
        return list(dict.fromkeys(row for one in ids for row in self._ids.get(one.casefold(), [])))

    def _ids_of(self, row: Row) -> list[str]:
        ids = list(row.ids)
        if self.roster_of[row].site in (BLACKBOARD, BRIGHTSPACE):
            ids.append(row.key)
        if len(self._domains) == 1:  # then the part of an address before the @ is a login
            ids += [one.partition("@")[0] for one in ids]
        return ids

    def _index(self, keys: Callable[[Row], Iterable[str]]) -> dict[str, list[Row]]:
        index: dict[str, list[Row]] = {}
        for row in self._rows:
            for key in {key.casefold() for key in keys(row)} - {""}:
                index.setdefault(key, []).append(row)
        return index


def _people(student: Student) -> list[Person]:
    """Return who handed in. A plain folder's name may be an id; a site's number is none here."""
    return student.people or [Person(student.name, [] if student.site else [student.name])]


def _is_named(person: Person) -> bool:
    """Return whether a person's name is more than one of their ids."""
    return person.name not in person.ids


def _found_by_id(person: Person, by_id: list[Row], by_name: list[Row]) -> Match:
    """Return the match of a person whose id is on the rosters. Their name may speak against it."""
    by_both = [row for row in by_id if row in by_name]
    if len(by_both) == 1:
        return Match(by_both)
    if len(by_id) > 1:
        return _tie(by_id)
    (row,) = by_id
    has_another_name = _is_named(person) and not names.has_a_part(person.name, row)
    if by_name or has_another_name:
        offers = [[one] for one in (*by_name, row)]
        return Match([], f"its id is that of {row}, but its name is not", offers)
    return Match(by_id)


def _tie(rows: list[Row]) -> Match:
    return Match([], _TIE, [[row] for row in rows], has_a_favorite=False)


def _together(matches: list[Match]) -> Match:
    """Return the match of a group. Those who are found get the mark, and the others are asked."""
    if len(matches) == 1:
        return matches[0]
    rows = list(dict.fromkeys(row for match in matches for row in match.rows))
    missing = [match for match in matches if match.doubt]
    likely = [row for match in missing for offer in match.offers[:1] for row in offer]
    offers = [offer for offer in (rows + likely, rows if likely else []) if offer]
    doubt = "not all of its group are found on the roster" if missing else ""
    return Match(rows, doubt, offers if missing else [], is_team=True)


def _find_the_groups(roster: Roster, students: Sequence[Student]) -> None:
    """Find the column of groups in a worksheet in another language, by the names in it."""
    teams = {names.whole(student.name) for student in students if student.site == MOODLE} - {""}
    for column in range(max(roster.layout.names, default=0) + 2, roster.assignments[0].index):
        if any(names.whole(row.cells[column]) in teams for row in roster.rows):
            roster.regroup(column)
            return
