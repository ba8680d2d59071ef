"""What a program's library containers cost it, by what each is used for."""

from labkit.labs.sudoku.containers import RESIZES, Use, container_uses
from labkit.labs.sudoku.design import Design
from labkit.running.outline import names_stored_at
from labkit.running.trace import Place

# Each kind of use, gravest first, with the share of the check's points that it leaves.
IN_THE_SEARCH = "The search relies on a library container.", 0.0
ELSEWHERE = "A library container is used outside the search.", 1 / 3
ONLY_A_LIST = "A list is used against the rule, but only outside the search.", 2 / 3


def uses_that_run(design: Design, strict: bool) -> list[Use]:
    """Return the places that break the rule: in code that counts, or as a run shows."""
    found = [
        u for u in container_uses(design.trees, strict) if design.is_live(Place(u.file, u.line))
    ]
    resized = {p: RESIZES.format(kind) for p, kind in design.usage.resized.items()}
    vague = RESIZES.format("library container")
    found = [use for use in found if not (use.what == vague and (use.file, use.line) in resized)]
    listed = {(use.file, use.line) for use in found}
    return sorted(
        found + [Use(*place, what) for place, what in resized.items() if place not in listed]
    )


def gravest(design: Design, uses: list[Use]) -> tuple[str, float]:
    """Return the sentence and the share for the gravest of these uses."""
    return min((_kind(design, use) for use in uses), key=lambda kind: kind[1])


def _kind(design: Design, use: Use) -> tuple[str, float]:
    place = Place(use.file, use.line)
    is_list = use.what.endswith((" list", " tuple")) or " list " in use.what.replace(",", " ")
    is_held = {place, *names_stored_at(design.trees[use.file], use.line)} & design.usage.held
    if design.is_in_the_search(place) or (is_held and not is_list):
        return IN_THE_SEARCH
    return ONLY_A_LIST if is_list else ELSEWHERE
