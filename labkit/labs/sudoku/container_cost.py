"""What a program's library containers cost it, by what each is used for."""

from labkit.labs.sudoku.containers import UNKNOWN, Use, Way, container_uses
from labkit.labs.sudoku.design import Design
from labkit.running.outline import names_stored_at
from labkit.running.trace import Place

# Each kind of use, gravest first, with the share of the check's points that it leaves.
IN_THE_SEARCH = "The search relies on a library container.", 0.0
ELSEWHERE = "A library container is used.", 1 / 3
ONLY_A_LIST = "A list is used against the rule.", 2 / 3


def uses_that_run(design: Design, strict: bool) -> list[Use]:
    """Return the places that break the rule: in code that counts, or as a run shows."""
    written = {use: Place(use.file, use.line) for use in container_uses(design.trees, strict)}
    resized = design.usage.resized
    found = []
    for use, place in written.items():
        is_known_better = use.container == UNKNOWN and place in resized
        if design.is_live(place) and not is_known_better:
            found.append(use)
    listed = {written[use] for use in found}
    for place, container in resized.items():
        if place not in listed:
            found.append(Use.of(*place, Way.RESIZES, container))
    return sorted(found)


def gravest(design: Design, uses: list[Use]) -> tuple[str, float]:
    """Return the sentence and the share for the gravest of these uses."""
    return min((_kind(design, use) for use in uses), key=lambda kind: kind[1])


def _kind(design: Design, use: Use) -> tuple[str, float]:
    place = Place(use.file, use.line)
    is_list = use.container in ("list", "tuple")
    is_held = {place, *names_stored_at(design.trees[use.file], use.line)} & design.usage.held
    if design.is_in_the_search(place) or (is_held and not is_list):
        return IN_THE_SEARCH
    return ONLY_A_LIST if is_list else ELSEWHERE
