"""Writes any value in about so many characters, without running any of the learner's code."""
from __future__ import annotations

import io
from collections import OrderedDict, deque
from enum import Enum
from typing import Any, Dict, Iterable, Optional, Tuple

from . import CASES
from .objects import attributes_of

# The room for a value in a sentence, for an item of a list, and for a variable.
SHORT, ITEM, WHOLE = 80, 200, 2000
LEAST_ROOM = 20  # for a part of a value
MOST_DEPTH = 20
PLAIN = frozenset([bool, float, complex, type(None)])
UNCHANGING = PLAIN | {int, str, bytes, range}
# A class comes before the one that it extends.
BRACKETS: Dict[Any, str] = {
    list: "[]", tuple: "()", set: "{}", frozenset: "{}", OrderedDict: "{}", dict: "{}", deque: "[]"}


def brief(value: Any, room: int = SHORT, around: Tuple[int, ...] = ()) -> str:
    """Is given the ids of the values that this one is a part of."""
    kind = type(value)
    if kind is int:
        return whole_number(value, room)
    if kind in PLAIN:
        return repr(value)
    if kind is str and value.startswith(CASES):
        value = value[len(CASES):]
    if kind is str or kind is bytes:
        return repr(value[:room]) + "…" * (len(value) > room)
    if kind is range:
        return f"range({brief(value.start)}, {brief(value.stop)}{'' if value.step == 1 else ', ' + brief(value.step)})"
    if id(value) in around or len(around) == MOST_DEPTH:
        return "…"
    base = container_of(kind)
    if base is not None:
        return collection(value, base, room, (*around, id(value)))
    attributes = attributes_of(value)
    if attributes is not None:
        return own_object(kind, attributes, room, (*around, id(value)))
    if kind.__module__ == "numpy" and kind.__name__ != "ndarray" and hasattr(kind, "item"):
        return brief(value.item(), room, (*around, id(value)))
    return "<a file>" if issubclass(kind, io.IOBase) else f"<{kind.__name__}>"


def whole_number(value: int, room: int) -> str:
    digits = int(value.bit_length() * 0.30103)
    return str(value) if digits < min(room, ITEM) else f"<a number of about {digits} digits>"


def container_of(kind: type) -> Optional[Any]:
    """Returns the built-in container that a class is, or extends."""
    if kind in BRACKETS:
        return kind
    return next((base for base in BRACKETS if issubclass(kind, base)), None)


def collection(value: Any, base: Any, room: int, around: Tuple[int, ...]) -> str:
    """Uses the methods of the base, since a class that extends it may have its own."""
    kind, length = type(value), base.__len__(value)
    is_mapping = issubclass(base, dict)
    texts = []
    for item in base.items(value) if is_mapping else base.__iter__(value):
        if room <= 0:
            texts.append(f"… {length} in all")
            break
        share = max(room, LEAST_ROOM)
        if is_mapping:
            texts.append(f"{brief(item[0], share, around)}: {brief(item[1], share, around)}")
        else:
            texts.append(brief(item, share, around))
        room -= len(texts[-1]) + len(", ")
    opening, closing = BRACKETS[base][0], BRACKETS[base][1]
    text = opening + ", ".join(texts) + "," * (base is tuple and length == 1) + closing
    if kind in (list, tuple, dict) or kind is set and length:
        return text
    if base is tuple:  # such as a named one
        return kind.__name__ + text
    return f"{kind.__name__}({text if length else ''})"


def own_object(kind: type, attributes: Dict[str, Any], room: int, around: Tuple[int, ...]) -> str:
    if issubclass(kind, Enum) and type(attributes.get("_name_")) is str:
        return f"{kind.__name__}.{attributes['_name_']}"
    texts = []
    for name, item in attributes.items():
        if room <= 0:
            texts.append("…")
            break
        room -= len(f"{name}=, ")
        texts.append(f"{name}={brief(item, max(room, LEAST_ROOM), around)}")
        room -= len(texts[-1])
    return f"{kind.__name__}({', '.join(texts)})"


def can_change(value: Any) -> bool:
    """Tells whether a value may be written differently later."""
    kind = type(value)
    if kind in UNCHANGING:
        return False
    if kind is tuple:
        return not are_unchanging(value)
    return container_of(kind) is not None or attributes_of(value) is not None


def are_unchanging(values: Iterable[Any]) -> bool:
    return UNCHANGING.issuperset(map(type, values))
