"""The measure macros against SciPy and the oracle, up to counts in the billions."""

import math

import numpy as np
import pytest
from formulas import measures
from pytest import approx
from scipy import special, stats

RANGES = {
    "support": (0, 1),
    "confidence": (0, 1),
    "lift": (0, math.inf),
    "leverage": (-0.25, 0.25),
    "conviction": (0, math.inf),
    "jaccard": (0, 1),
    "cosine": (0, 1),
    "kulczynski": (0, 1),
    "imbalance": (0, 1),
    "certainty": (-math.inf, 1),
    "zhang": (-1, 1),
    "odds_ratio": (0, math.inf),
    "chi_squared": (0, math.inf),
    "confidence_lower": (0, 1),
    "lift_lower": (0, math.inf),
}


def generated_tables():
    """(n, a, c, N), from far below independence to far above it, and at every edge."""
    rng = np.random.default_rng(5)
    for total in [5, 12, 80, *(10**power for power in range(3, 10)), 9 * 10**9]:
        for _ in range(12):
            a, c = (
                max(1, int(total * rng.choice([1, rng.random(), total ** -rng.random()])))
                for _ in "ac"
            )
            deviation = math.sqrt(a * c * (total - a) * (total - c) / total**3)
            for z in [-30, -3, -0.3, 0, 0.1, 1, 4, 12, 35, 1e9]:
                n = round(a * c / total + z * deviation)
                yield min(max(n, 1, a + c - total), a, c), a, c, total


@pytest.fixture(scope="module")
def measured(warehouse):
    tables = ", ".join(str(t) for t in sorted(set(generated_tables())))
    columns = ", ".join(f"cast({x} as bigint) as {x}" for x in ("n", "a", "c", "total"))
    selected = ", ".join(
        f"{{{{ basketry.measure('{name}', 'n', 'a', 'c', 'total') }}}} as {name}" for name in RANGES
    )
    query = f"""
        with tables as (select {columns} from (values {tables}) as counts (n, a, c, total))
        select n, a, c, total, log_p, log_likelihood_ratio, {selected}
        from ({{{{ basketry.with_fisher_test('tables', 'n', 'a', 'c', 'total') }}}}) as tested
    """
    return warehouse.rows(warehouse.dbt("compile", "--inline", query)[0].node.compiled_code)


def test_p_values_agree_with_scipy(measured):
    checked = [row for row in measured if row["total"] <= 10**9]
    assert len(checked) > 400
    for row in checked:
        expected = stats.hypergeom.sf(row["n"] - 1, row["total"], row["a"], row["c"])
        tolerance = 1e-6 if row["total"] <= 10**6 else 1e-4
        assert math.exp(row["log_p"]) == approx(expected, rel=tolerance, abs=1e-290), row


def test_log_p_is_right_where_p_underflows(measured):
    tiny = [row for row in measured if row["log_p"] < -750 and row["total"] <= 10**6]
    assert tiny
    for row in tiny:
        tail = np.arange(row["n"], min(row["a"], row["c"], row["n"] + 5000) + 1)
        terms = stats.hypergeom.logpmf(tail, row["total"], row["a"], row["c"])
        assert row["log_p"] == approx(special.logsumexp(terms), abs=1e-6)


def test_measures_stay_in_range_for_counts_in_the_billions(measured):
    assert max(row["n"] for row in measured) > 10**9
    for row in measured:
        for name, (least, most) in {**RANGES, "log_likelihood_ratio": (0, math.inf)}.items():
            value = row[name]
            assert value is None or (math.isfinite(value) and least <= value <= most + 1e-12), name


def test_every_measure_equals_its_formula(measured):
    for row in filter(lambda row: row["total"] <= 10**7, measured):
        for name, value in measures(row["n"], row["a"], row["c"], row["total"]).items():
            assert row[name] == (value if value is None else approx(value, abs=1e-7)), (name, row)


def test_measures_that_arules_lacks(measured):
    for row in filter(lambda row: max(row["a"], row["c"]) < row["total"] <= 10**5, measured):
        n, a, c, total = (row[name] for name in ("n", "a", "c", "total"))
        lower = stats.binomtest(n, a).proportion_ci(method="wilson").low
        assert (row["confidence_lower"], row["lift_lower"]) == approx((lower, lower * total / c))
        table = [[n, a - n], [c - n, total - a - c + n]]
        g = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert row["log_likelihood_ratio"] == approx(g, abs=1e-7)
        given, otherwise = n / a, (c - n) / (total - a)
        assert row["zhang"] == approx((given - otherwise) / max(given, otherwise))
