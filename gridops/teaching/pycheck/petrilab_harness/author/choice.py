"""Chooses, from all the fair inputs that were found, those for the handout and those that are kept for grading."""
from __future__ import annotations

from collections import Counter
from itertools import accumulate
from typing import Dict, Iterable, List

from .draw import Draw
from .facets import facets_in
from .search import Search
from .shapes import size_of
from .trials import Trial

MOST_SMALL, MOST_COMBINED = 110, 100
MIXED, MIXED_FOR_GRADING = 110, 120
# Quick cases cost a student almost nothing, so more are taken until they come to so many steps.
MORE_MIXED, MOST_FACETS, MOST_LISTED, MOST_STRETCHED = 170, 250, 300, 220
STEPS_OF_MORE = 40_000


class Choice:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.draw = Draw(search.random, (1, 1), "any")
        self.taken: Dict[str, Trial] = {}

    def take(self, trials: Iterable[Trial]) -> List[Trial]:
        new = {trial.call.key: trial for trial in trials if trial.call.key not in self.taken}
        self.taken.update(new)
        return list(new.values())

    def rest(self) -> List[Trial]:
        return self.draw.shuffled(trial for trial in self.search.pool if trial.call.key not in self.taken)

    def for_handout(self) -> List[Trial]:
        small = self.draw.shuffled(self.search.small)
        refused = [trial for trial in small if trial.outcome.raised][:8]
        chosen = self.take([trial for trial in small if not trial.outcome.raised][:MOST_SMALL] + refused)
        chosen += self.take(self.search.combined[:MOST_COMBINED] + self.search.evident)
        smallest: Dict[object, Trial] = {}
        for trial in sorted(self.search.pool, key=lambda trial: size_of(list(trial.call.named.values()))):
            why_refused = self.search.broken_by(trial) if trial.outcome.raised else ()
            rare_answer = trial.answer if len(self.search.by_answer) <= 20 else ""
            for feature in [*sorted(trial.ways), rare_answer, why_refused]:
                smallest.setdefault(feature, trial)
        chosen += self.take(smallest.values())
        chosen += self.take(affordable(facets_in(self.search.pool), MOST_FACETS))
        chosen += self.take(affordable([each for each in self.search.listed if not each.outcome.raised], MOST_LISTED))
        chosen += self.take([each for each in self.search.listed if each.outcome.raised][:8])
        chosen += self.take(affordable(self.draw.shuffled(self.search.stretched), MOST_STRETCHED))
        ranked = self.ranked()
        return chosen + self.take(ranked[:MIXED] + affordable(ranked[MIXED:], MORE_MIXED))

    def for_grading(self) -> List[Trial]:
        return self.take(self.ranked()[:MIXED_FOR_GRADING])

    def ranked(self) -> List[Trial]:
        """Keeps room for rare answers and their near misses, and lets no way through the code crowd out the others."""
        seen: Counter[object] = Counter()
        ranks = {}
        rest = self.rest()
        for trial in rest:
            is_near = trial.call.key in self.search.near_misses
            kinds = [trial.answer, (trial.answer, is_near, trial.ways, trial.steps.bit_length())]
            seen.update(kinds)
            weight = (2 if trial.outcome.raised else 1) * (1 if is_near else 1.5)
            ranks[trial.call.key] = max(weight * (seen[kinds[0]] / 4 + seen[kinds[1]]), 4)
        return sorted(rest, key=lambda trial: ranks[trial.call.key])


def affordable(trials: List[Trial], most: int) -> List[Trial]:
    costs = accumulate(trial.steps + len(trial.call.key) // 4 for trial in trials[:most])
    return [trial for trial, cost in zip(trials, costs) if cost <= STEPS_OF_MORE]
