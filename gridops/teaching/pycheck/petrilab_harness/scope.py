"""Follows some variables from step to step."""
from __future__ import annotations

from enum import Enum
from itertools import islice
from operator import is_
from typing import Any, Dict, List, Mapping, Optional, Tuple

from . import Message
from .brief import UNCHANGING, WHOLE, are_unchanging, can_change, container_of
from .lists import Lists, Value
from .objects import attributes_of

COMMON = UNCHANGING | {list, tuple, set, dict}
MOST_ATTRIBUTES = 30
# No more items than this are written, as each takes a character, a comma and a space.
MOST_WRITTEN = WHOLE // 3 + 1


class Sent:
    """A variable as it was last sent."""

    def __init__(self, item: Any, value: Value) -> None:
        self.item = item
        self.value = value
        self.can_change = type(value) is str and can_change(item)
        self.parts = parts_of(item) if self.can_change else None
        if self.parts is not None and not are_unchanging(self.parts[1]):
            self.parts = None

    def has_same_parts(self) -> bool:
        """Tells quickly that it would be written as before. It may be so even if this does not tell."""
        if self.parts is None:
            return False
        now = parts_of(self.item)
        return now is not None and now[0] == self.parts[0] and all(map(is_, now[1], self.parts[1]))


def parts_of(item: Any) -> Optional[Tuple[int, List[Any]]]:
    """Gives the length of a built-in container, and those of its parts that are written."""
    if type(item) is dict:
        return len(item), [*islice(item, MOST_WRITTEN), *islice(item.values(), MOST_WRITTEN)]
    if type(item) in (set, list):
        return len(item), list(islice(item, MOST_WRITTEN))
    return None


def opened(item: Any) -> Optional[Dict[str, Any]]:
    """Gives the attributes of an object, if they are shown as variables of their own."""
    kind = type(item)
    if kind in COMMON or container_of(kind) is not None or issubclass(kind, Enum):
        return None
    return attributes_of(item)


def with_attributes(variables: Mapping[str, Any]) -> Mapping[str, Any]:
    if COMMON.issuperset(map(type, variables.values())):
        return variables
    joined = {}
    for name, item in variables.items():
        joined[name] = item
        for attribute, value in islice((opened(item) or {}).items(), MOST_ATTRIBUTES):
            joined[f"{name}.{attribute}"] = value
    return joined


class Scope:
    def __init__(self) -> None:
        self.sent: Dict[str, Sent] = {}

    def changes(self, variables: Mapping[str, Any], lists: Lists) -> List[Message]:
        changes = []
        shown = with_attributes(variables)
        for name, item in shown.items():
            before = self.sent.get(name)
            if before is not None and before.item is item and (not before.can_change or before.has_same_parts()):
                continue
            is_opened = name in variables and opened(item) is not None
            value = f"<{type(item).__name__}>" if is_opened else lists.describe(item)
            self.sent[name] = Sent(item, value)
            if before is None or before.value != value:
                changes.append({"name": name, "value": value})
        if len(self.sent) > len(shown):
            for name in [name for name in self.sent if name not in shown]:
                del self.sent[name]
                changes.append({"name": name})
        return changes
