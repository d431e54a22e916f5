"""The scorer and evaluation of docs/recommendations.md in NumPy. Shares no code with dbt."""

from hashlib import md5

import numpy as np


def digest(text):
    return md5(text.encode()).hexdigest()


class Scorer:
    def __init__(self, baskets, min_count=2):
        self.items = sorted(set().union(*baskets))
        self.index = {item: number for number, item in enumerate(self.items)}
        bought = np.zeros((len(baskets), len(self.items)))
        for row, basket in enumerate(baskets):
            bought[row, [self.index[item] for item in basket]] = 1
        self.total, self.counts = len(baskets), bought.sum(0)
        self.pairs = bought.T @ bought * (1 - np.eye(len(self.items)))
        self.pairs *= self.pairs >= min_count
        self.lift = self.pairs * self.total / np.outer(self.counts, self.counts)
        self.best_sellers = np.argsort(-self.counts, kind="stable")

        weight = np.floor(1e9 / np.sqrt(bought.sum(1)))
        together = bought.T @ (bought * weight[:, None])
        shrunk = np.diag(together)[:, None] + 8e9
        self.prior = 0.25 * np.diag(together) / weight.sum()
        together *= self.pairs > 0
        claims = np.ceil(1e14 * (together / shrunk) ** 3)
        for row, strength in zip(claims, together, strict=True):
            by_strength = np.argsort(-strength[self.best_sellers], kind="stable")
            row[self.best_sellers[by_strength[50:]]] = 0
        claimed = bought @ claims
        share = np.divide(bought * weight[:, None], claimed, where=claimed > 0, out=0 * claimed)
        self.weights = claims * (bought.T @ share) / shrunk

    def recommend(self, cart, method="basketry", top=10):
        """[(item, score)], best first."""
        known = [self.index[item] for item in cart if item in self.index]
        is_rule = 1000 * self.pairs[known] >= self.total
        evidence = self.weights[known].sum(0)
        score = {
            "basketry": (evidence + self.prior) * (evidence > 0),
            "best_sellers": 0 * self.prior,
            "best_confidence": (is_rule * self.pairs[known] / self.counts[known, None]).max(
                0, initial=0
            ),
            "best_lift": (is_rule * self.lift[known]).max(0, initial=0),
        }[method]
        order = self.best_sellers[np.argsort(-score[self.best_sellers], kind="stable")]
        return [(self.items[i], score[i]) for i in order[: top + len(known)] if i not in known][
            :top
        ]


def evaluate(baskets, test_ids):
    """{method: measures}, for baskets given as {id: set of items}."""
    scorer = Scorer([items for key, items in baskets.items() if key not in test_ids])
    tests = {key: baskets[key] for key in test_ids if len(baskets[key]) > 1}
    results = {}
    for method in ("basketry", "best_sellers", "best_confidence", "best_lift"):
        ranks, offered = [], set()
        for key, items in tests.items():
            hidden = min(items, key=lambda item, key=key: digest(f"{key}:{item}"))
            listed = [item for item, _ in scorer.recommend(items - {hidden}, method)]
            offered.update(listed)
            ranks.append(listed.index(hidden) + 1 if hidden in listed else np.inf)
        ranks = np.array(ranks)
        results[method] = {
            "test_baskets": len(tests),
            "hit_rate": np.isfinite(ranks).mean(),
            "ndcg": (1 / np.log2(ranks + 1)).mean(),
            "mrr": (1 / ranks).mean(),
            "catalog_coverage": len(offered) / len(set().union(*baskets.values())),
        }
    return results
