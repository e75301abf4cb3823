"""Goes beyond the inputs that the search has found: to larger ones, which are fair, and to other kinds, which may be."""
from __future__ import annotations

import math
from random import Random
from typing import Any, Callable, Iterator, List, Optional, Set

from .draw import Draw
from .fairness import STEPS_OF_A_LARGE_INPUT
from .search import Search, mended
from .signature import Call
from .stretches import LANDMARKS, larger, unusual
from .trials import STOPPED, Trial

ROUNDS = 20
EFFORT = 400_000  # steps


class Stretching:
    def __init__(self, search: Search) -> None:
        self.search, self.fairness = search, search.fairness
        self.draw = Draw(Random(search.solution.name), (1, 1), "any")
        self.last_effort = search.effort + EFFORT
        self.ways = {way for trial in search.pool + search.examples for way in trial.branches()}
        self.tried: Set[str] = set()
        self.too_large = math.inf  # a number, from which on the solution is not asked, since it may fill the memory
        self.doubtful: List[Trial] = []  # that break a habit, though the solution has an answer

    def run(self) -> None:
        examples = self.fairness.ordinary
        found = [trial for trial in self.search.pool if not trial.outcome.raised] or examples
        models = [self.draw.one_of(found) if turn % 2 else examples[turn // 2 % len(examples)] for turn in range(ROUNDS)]
        for call in self.stretched(models, unusual):
            self.try_unusual(call)
        edges = [call for model in examples[:3] for call in self.at_the_edges(model.call)]
        for call in [*edges, *self.stretched(models, larger)]:
            self.try_larger(mended(call, self.search.habits))

    def stretched(self, models: List[Trial], stretch: Callable[[Draw, Any], Iterator[Any]]) -> Iterator[Call]:
        for model in models:
            for name, value in model.call.named.items():
                yield from (model.call.with_value(name, other) for other in stretch(self.draw, value))

    def at_the_edges(self, call: Call) -> Iterator[Call]:
        """Yields numbers at and beside those of the solution, and fractions where an annotation invites them."""
        clues = self.search.clues
        edges = [int(number) for number in clues.numbers if number > 20][-6:] + LANDMARKS
        for name, value in call.named.items():
            if type(value) is int:
                yield from (call.with_value(name, edge + step) for edge in edges for step in (0, 1, -1))
                yield from (call.with_value(name, value + part) for part in (0.5, 0.25) if clues.is_annotated(name, "float"))

    def try_unusual(self, call: Call) -> None:
        trial = self.trial(call)
        if trial is None or trial.outcome.raised:
            return
        if self.search.keeps_habits(call):
            self.search.stretched += filter(None, [self.search.admit(trial)])
        elif self.fairness.is_answer(trial) and self.has_known_values(call):
            self.doubtful.append(trial)

    def has_known_values(self, call: Call) -> bool:
        return all(habit.holds(call.named) for habit in self.search.habits if habit.is_firm and habit.is_stated)

    def try_larger(self, call: Call) -> None:
        if not all(habit.is_a_limit or habit.holds(call.named) for habit in self.search.habits):
            return
        largest = max((abs(value) for value in call.named.values() if type(value) is int), default=0)
        trial = self.trial(call) if largest < self.too_large else None
        if trial is None:
            return
        if trial.outcome.raised in STOPPED or not self.fairness.is_light(trial):
            self.too_large = min(self.too_large, max(10 * largest, 10**4)) if largest > 20 else self.too_large
        elif self.fairness.is_refusal(trial) or self.is_like_the_others(trial):
            self.search.add_stretched(trial._replace(is_large=True))

    def is_like_the_others(self, trial: Trial) -> bool:
        return not trial.outcome.raised and self.fairness.is_answer(trial) and trial.branches() <= self.ways

    def trial(self, call: Call) -> Optional[Trial]:
        search = self.search
        if call.key in self.tried or search.effort > self.last_effort or not search.is_assumed(call):
            return None
        self.tried.add(call.key)
        return search.trial(call, search.view, STEPS_OF_A_LARGE_INPUT)
