"""Sharing out a whole number in proportion to some weights."""

import math
from collections import Counter

_REACH = 2  # how far from its exact figure a share may be rounded


def shared_out(total: int, weights: dict[str, float]) -> dict[str, int]:
    """Return whole shares that add up to the total, and are equal for equal weights if they can be.

    They cannot be, say, when three equal weights share 1,000.
    """
    unit = total / sum(weights.values())
    if by_weight := _equal_shares(total, unit, Counter(weights.values())):
        return {name: by_weight[weight] for name, weight in weights.items()}
    shares = {name: int(weight * unit + 1e-6) for name, weight in weights.items()}
    most_cut_first = sorted(shares, key=lambda name: shares[name] - weights[name] * unit)
    for name in most_cut_first[: total - sum(shares.values())]:
        shares[name] += 1
    return shares


def _equal_shares(total: int, unit: float, counts: Counter[float]) -> dict[float, int]:
    """Return the share for each weight that strays least from the exact ones, or else {}."""
    best: dict[int, tuple[float, dict[float, int]]] = {0: (0, {})}  # by the sum so far
    for weight, count in counts.items():
        exact = weight * unit
        near = range(max(0, math.ceil(exact - _REACH)), math.floor(exact + _REACH) + 1)
        before, best = best, {}
        for so_far, (error, shares) in before.items():
            for share in near if weight else [0]:
                new_sum, new_error = so_far + count * share, error + count * (share - exact) ** 2
                if new_sum not in best or new_error < best[new_sum][0]:
                    best[new_sum] = new_error, shares | {weight: share}
    return best[total][1] if total in best else {}
