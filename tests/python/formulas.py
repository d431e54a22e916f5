"""The formulas of docs/reading-rules.md, from their textbook forms. Shares no code with dbt."""

from fractions import Fraction
from math import comb, log, sqrt

Z = 1.959963984540054


def ratio(numerator, denominator):
    return numerator / denominator if denominator else None


def wilson(successes, trials):
    p = successes / trials
    spread = Z * sqrt(p * (1 - p) / trials + Z * Z / (4 * trials * trials))
    return (p + Z * Z / (2 * trials) - spread) / (1 + Z * Z / trials)


def measures(n, a, c, total):
    """Every measure that follows from the four counts, or None where it is undefined."""
    both, left, right = (Fraction(count, total) for count in (n, a, c))
    confidence, reverse = both / left, both / right
    cells = [
        (n, left * right),
        (a - n, left * (1 - right)),
        (c - n, (1 - left) * right),
        (total - a - c + n, (1 - left) * (1 - right)),
    ]
    otherwise = ratio(right - both, 1 - left)
    return {
        "support": both,
        "confidence": confidence,
        "lift": confidence / right,
        "leverage": both - left * right,
        "conviction": ratio(1 - right, 1 - confidence),
        "jaccard": both / (left + right - both),
        "cosine": sqrt(confidence * reverse),
        "kulczynski": (confidence + reverse) / 2,
        "imbalance": abs(left - right) / (left + right - both),
        "certainty": ratio(confidence - right, 1 - right),
        "zhang": None if a == total else (confidence - otherwise) / max(confidence, otherwise),
        "odds_ratio": ratio(Fraction(cells[0][0] * cells[3][0]), cells[1][0] * cells[2][0]),
        "chi_squared": None
        if total in (a, c)
        else sum((seen - total * p) ** 2 / (total * p) for seen, p in cells),
        "log_likelihood_ratio": 2
        * sum(seen * log(seen / (total * p)) for seen, p in cells if seen),
        "confidence_lower": wilson(n, a),
        "lift_lower": wilson(n, a) / right,
    }


def fisher(n, a, c, total):
    tail = sum(comb(c, x) * comb(total - c, a - x) for x in range(n, min(a, c) + 1))
    return Fraction(tail, comb(total, a))


def largest_in_band(size):
    """Sizes above 16 share a band where the same power of two first reaches their fourth power."""
    largest = size
    while size > 16 and ((largest + 1) ** 4 - 1).bit_length() == (size**4 - 1).bit_length():
        largest += 1
    return largest


def log_chernoff(n, trials, expected):
    seen, chance = Fraction(n, trials), expected / trials
    terms = [(seen, chance), (1 - seen, 1 - chance)]
    return -trials * sum(p * log(p / q) for p, q in terms if p) if seen > chance else 0
