"""The boards that the lab is graded on. Students get only those of the practice seed."""


def make_cases(maker):
    # A solver for three in a row gets each puzzle wrong that needs the new rule.
    return {
        "small": [maker.puzzle(4), *(maker.puzzle(size, needs="equal") for size in (4, 6, 6))],
        "large": [maker.puzzle(8), maker.puzzle(8, needs="equal"), maker.blank(6)],
        "unsolvable": [
            maker.unsolvable(4, needs="equal"),
            *(maker.unsolvable(6, needs=rule) for rule in ("equal", "equal", "three", "count")),
            maker.unsolvable(8),
        ],
    }
