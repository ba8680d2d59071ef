"""The boards that the lab is graded on. Students get only those of the practice seed."""


def make_cases(maker):
    return {
        "small": [maker.blank(4), maker.puzzle(5), maker.blank(6), maker.solution(5)],
        "large": [maker.puzzle(7), maker.blank(8), maker.puzzle(8), maker.puzzle(9)],
        "unsolvable": [maker.blank(3), maker.blank(2), maker.unsolvable(6), maker.unsolvable(8)],
    }
