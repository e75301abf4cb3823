"""Says in a line what the cases of an exercise cover, so that a teacher can see one that is unfair."""
from __future__ import annotations

from collections import Counter
from typing import Any, Dict, List

from .habit import Habit, Named
from .shapes import CONTAINERS, are_pictures, dimensions, is_grid, leaves, numbers_in, texts_in, unique
from .trials import Trial
from .uses import WHOLE, View

CONTAINER_NAMES: Dict[type, str] = {list: "a list", tuple: "a tuple", set: "a set", dict: "a dictionary"}
FEW = 6  # values are listed, and more are summed up


def summary(trials: List[Trial], habits: List[Habit], view: View) -> str:
    ordinary = [trial.call.named for trial in trials if not trial.outcome.raised]
    parts = []
    for name in dict.fromkeys(name for named in ordinary for name in named):
        kept = dict.fromkeys(habit.words for habit in habits if habit.names[0] == name and is_worth_saying(habit, ordinary))
        parts.append(", ".join([f"{name} is {described([named[name] for named in ordinary if name in named])}", *kept]))
    for raised, count in Counter(trial.outcome.raised for trial in trials if trial.outcome.raised).items():
        parts.append(must_raise(count, raised))
    if view != WHOLE:
        parts.append(f"the result is seen as {view.before}result{view.after}")
    return "In them, " + "; ".join(parts) + "." if parts else ""


def is_worth_saying(habit: Habit, calls: List[Named]) -> bool:
    return bool(habit.words) and all(map(habit.holds, calls))


def must_raise(count: int, exception: str) -> str:
    return f"{count} {'case' if count == 1 else 'cases'} must raise {exception}"


def described(values: List[Any]) -> str:
    containers = [value for value in values if isinstance(value, CONTAINERS)]
    if not containers:
        return described_plainly(values, "a {}")
    if are_pictures(containers) or all(map(is_grid, filter(None, containers))) and any(containers):
        sizes = [dimensions(value) or (0, 0) for value in containers]
        smallest, largest = ("{}×{}".format(*map(end, zip(*sizes))) for end in (min, max))
        cells = [cell for value in containers for row in value for cell in row]
        return f"a grid of {span(smallest, largest)} with {described_plainly(cells, '{}s')}"
    lengths = list(map(len, containers))
    kind = " or ".join(dict.fromkeys(CONTAINER_NAMES[type(value)] for value in containers))
    return f"{kind} of {span(min(lengths), max(lengths))} items with {described_plainly(leaves(containers), '{}s')}"


def described_plainly(values: List[Any], form: str) -> str:
    different = sorted(map(repr, unique(values)))
    if len(different) <= (3 if numbers_in(values) else FEW) and sum(map(len, different)) < 60:
        return " or ".join(different) or "nothing"
    numbers, texts = numbers_in(values), texts_in(values)
    parts = []
    if numbers:
        kind = "number" if float in map(type, numbers) else "whole number"
        parts.append(f"{form.format(kind)} from {min(numbers)!s:.20} to {max(numbers)!s:.20}")
    if texts and set(map(len, texts)) == {1}:
        parts.append(form.format("character"))
    elif texts:
        sample = sorted(unique(texts), key=len)[len(unique(texts)) // 2]
        parts.append(f"{form.format('string')} of {span(min(map(len, texts)), max(map(len, texts)))} characters, "
                     f"such as {sample[:24]!r}")
    return " or ".join(parts + [text for text in ("True", "False", "None") if text in different])


def span(low: object, high: object) -> str:
    return f"{low}" if low == high else f"{low} to {high}"
