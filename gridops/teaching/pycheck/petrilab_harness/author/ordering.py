"""Finds the inputs whose answer depends on the order of a collection, where the exercise itself does not."""
from __future__ import annotations

from typing import Any, List

from .fairness import EXTREME
from .search import Search
from .signature import Call
from .trials import Trial

FEW = 0.25  # of the inputs. If more depend on their order, that is a part of the exercise.


def depending_on_order(search: Search) -> List[Trial]:
    """A dictionary's order hardly ever matters. Where the best of a list is wanted, its order decides only a tie."""
    if not search.examples or search.clues.says("order of|first|last"):
        return []
    trials = [trial for trial in search.pool if not trial.outcome.raised]
    found = differing_when_reversed(search, dict, trials)
    if search.clues.says(EXTREME) and bool not in search.fairness.kinds:
        tied = differing_when_reversed(search, list, trials)
        found += tied if len(tied) <= FEW * len(trials) else []
    return found


def differing_when_reversed(search: Search, kind: type, trials: List[Trial]) -> List[Trial]:
    def differs(trial: Trial) -> bool:
        named = {name: backwards(value) if type(value) is kind else value for name, value in trial.call.named.items()}
        call = Call(named, trial.call.keywords)
        if kind is list and not search.keeps_habits(call):
            return False
        other = search.trial(call, search.view, search.most_steps)
        return not search.manner.passes(other.outcome, trial.outcome, trial.call)

    examples = search.fairness.ordinary
    has_kind = any(kind in map(type, example.call.named.values()) for example in examples)
    return list(filter(differs, trials)) if has_kind and not any(map(differs, examples)) else []


def backwards(collection: Any) -> Any:
    return dict(reversed(collection.items())) if isinstance(collection, dict) else collection[::-1]
