"""Finds what ties the answer to the arguments in every example. An input on which the solution breaks that is unfair."""
from __future__ import annotations

import re
from typing import Any, Callable, List

from .clues import Clues
from .shapes import CONTAINERS, is_row, leaves, texts_in
from .trials import Trial

Relation = Callable[[Trial], bool]
PROMISE = r"\bassume|guarantee|\bthey do\b|\b(is|are|be) (always )?(valid|consistent)"


def relations_of(examples: List[Trial], clues: Clues) -> List[Relation]:
    """Is given the examples that return."""
    candidates: List[Relation] = []
    if clues.says("sort|scending|creasing") and any(len(each.answer) > 6 for each in examples):
        candidates.append(gives_sorted)
    if clues.says("search") and {is_not_found(each.outcome.answer) for each in examples} == {True, False}:
        candidates.append(finds_what_is_there)
    if clues.says(PROMISE) and any(len(values_in(each.outcome.answer)) > 3 for each in examples):
        candidates.append(keeps_the_order)
    if texts_in([each.outcome.answer for each in examples]):
        candidates.append(speaks_of_no_negative)
        candidates.append(spells_no_none)
    if len(examples) > 3 and is_row(examples[0].outcome.answer) and type(first_argument(examples[0])) is int:
        length = len(examples[0].outcome.answer)
        candidates.append(lambda trial: is_row(trial.outcome.answer) and len(trial.outcome.answer) == length)
    return [relation for relation in candidates if all(map(relation, examples))]


def first_argument(trial: Trial) -> Any:
    return next(iter(trial.call.named.values()), None)


def gives_sorted(trial: Trial) -> bool:
    items = first_argument(trial)
    try:
        return is_row(items) and is_row(trial.outcome.answer) and list(trial.outcome.answer) == sorted(items)
    except TypeError:
        return False


def finds_what_is_there(trial: Trial) -> bool:
    arguments = sorted(trial.call.named.values(), key=lambda value: isinstance(value, CONTAINERS))
    if len(arguments) != 2 or isinstance(arguments[0], CONTAINERS):
        return False
    sought, items = arguments
    return is_not_found(trial.outcome.answer) == (sought not in leaves(items))


def is_not_found(answer: Any) -> bool:
    return answer is None or answer is False or set(leaves(answer)) == {-1}


def speaks_of_no_negative(trial: Trial) -> bool:
    """A text such as "-1 bottles" comes of counting on past the end."""
    return "-" in trial.call.key or not re.search(r"(?<![\w-])-\d+ [a-z]", trial.answer)


def spells_no_none(trial: Trial) -> bool:
    """A text such as "the None day" comes of a place in a table that was never meant to be read."""
    return "None" in trial.call.key or not any("None" in text for text in texts_in(trial.outcome.answer))


def keeps_the_order(trial: Trial) -> bool:
    """Tells an answer that is built of the first argument's items, as a tree is of its traversal."""
    return values_in(trial.outcome.answer) == values_in(first_argument(trial))


def values_in(value: Any) -> List[Any]:
    """Leaves out the keys of dictionaries."""
    if not isinstance(value, (list, tuple, dict)):
        return [value]
    return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in values_in(item)]
