"""The pages that draw a puzzle: the replay of a search, and a board to play by hand.

They judge nothing. A trace, a finding, the rules and the hints all reach them as data.
"""
