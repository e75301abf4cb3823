"""Follows the learner's lists from step to step, by comparing each with a copy."""
from __future__ import annotations

from operator import is_
from typing import Any, Dict, Iterable, List, Set, Union

from . import Message
from .brief import ITEM, WHOLE, are_unchanging, brief, can_change
from .data import TooLarge

# A list that is longer when it is first seen is shown only as text.
MOST_ITEMS = 500
MOST_NEW_ITEMS = 20_000  # in one step

# A value is the number of a list, or else its text.
Value = Union[int, str]


class Followed:
    """Holds on to its list, so that no other can get the same id."""

    def __init__(self, number: int, items: List[Any]) -> None:
        self.number = number
        self.items = items
        self.copy: List[Any] = []
        self.length = -1
        self.texts: Dict[int, Value] = {}  # by index, of the items that can change inside, as a set can

    def changed_inside(self) -> Set[int]:
        return {i for i, text in self.texts.items() if brief(self.copy[i], ITEM) != text}


class Lists:
    def __init__(self) -> None:
        self.known: Dict[int, Followed] = {}  # by id
        self.active: Dict[int, Followed] = {}  # those that are compared at each step
        self.waiting: List[Followed] = []
        self.prune_at = 0

    def describe(self, value: Any, room: int = WHOLE) -> Value:
        if type(value) is not list:
            return brief(value, room)
        key = id(value)
        if key not in self.known:
            if len(value) > MOST_ITEMS:
                return brief(value, room)
            self.known[key] = Followed(len(self.known), value)
        if key not in self.active:
            self.active[key] = self.known[key]
            self.waiting.append(self.known[key])
            if self.known[key].length >= 0:  # its rows may have been pruned with it
                self.keep(value)
        return self.known[key].number

    def changes(self) -> List[Message]:
        """Returns how each list differs from its copy, with every list that is new."""
        self.waiting = [
            followed for followed in self.active.values()
            if len(followed.items) != followed.length or not all(map(is_, followed.items, followed.copy))
            or followed.texts and followed.changed_inside()]
        changes, items = [], 0
        for followed in self.waiting:  # it grows as new rows are found
            change = self.compare(followed)
            changes.append(change)
            items += len(change["at"])
            if items > MOST_NEW_ITEMS:
                raise TooLarge
        return changes

    def compare(self, followed: Followed) -> Message:
        before, now = followed.copy, followed.items[:MOST_ITEMS]
        inside = followed.changed_inside()
        followed.copy, followed.length = now, len(followed.items)
        at = [i for i, item in enumerate(now) if i >= len(before) or item is not before[i] or i in inside]
        values = [self.describe(now[i], ITEM) for i in at]
        if followed.texts or not are_unchanging(now):
            texts = {**followed.texts, **dict(zip(at, values))}
            followed.texts = {i: texts[i] for i in texts if i < len(now) and type(texts[i]) is str and can_change(now[i])}
        return {"list": followed.number, "length": followed.length, "at": at, "values": values}

    def should_prune(self) -> bool:
        return len(self.active) > self.prune_at

    def prune(self, roots: Iterable[Any]) -> None:
        """Stops comparing the lists that no variable leads to. One that turns up again keeps its number."""
        self.active = {}
        self.keep(roots)
        self.prune_at = 2 * len(self.active) + 8

    def keep(self, roots: Iterable[Any]) -> None:
        values = list(roots)
        for value in values:
            followed = self.known.get(id(value))
            if followed is not None and id(value) not in self.active:
                self.active[id(value)] = followed
                self.waiting.append(followed)
                values += followed.copy
