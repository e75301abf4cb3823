"""Writes any value in a few characters, without running any of the learner's code."""
from __future__ import annotations

import io
from itertools import islice
from typing import Any, Dict

from . import CASES

LONGEST = 80
MOST_ITEMS = 12
BRACKETS: Dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}
PLAIN = (bool, float, complex, type(None))


def brief(value: Any, depth: int = 3) -> str:
    kind = type(value)
    if kind is int:
        return str(value) if value.bit_length() < 200 else f"<a number of about {int(value.bit_length() * 0.30103)} digits>"
    if kind in PLAIN:
        return repr(value)
    if kind is str and value.startswith(CASES):
        value = value[len(CASES):]
    if kind is str or kind is bytes:
        return repr(value[:LONGEST]) + "…" * (len(value) > LONGEST)
    if kind is range:
        return f"range({brief(value.start)}, {brief(value.stop)}{'' if value.step == 1 else ', ' + brief(value.step)})"
    if kind in BRACKETS:
        return collection(value, depth)
    if kind.__module__ == "numpy" and kind.__name__ != "ndarray" and hasattr(kind, "item"):
        return brief(value.item(), depth)
    return "<a file>" if issubclass(kind, io.IOBase) else f"<{kind.__name__}>"


def collection(value: Any, depth: int) -> str:
    kind = type(value)
    opening, closing = BRACKETS[kind][0], BRACKETS[kind][1]
    if not value:
        return repr(value)
    items, length = [], 0
    for item in islice(value.items() if kind is dict else value, MOST_ITEMS if depth else 0):
        if kind is dict:
            items.append(f"{brief(item[0], depth - 1)}: {brief(item[1], depth - 1)}")
        else:
            items.append(brief(item, depth - 1))
        length += len(items[-1])
        if length > LONGEST:
            break
    if len(items) < len(value):
        items.append(f"… {len(value)} in all")
    return opening + ", ".join(items) + "," * (kind is tuple and len(value) == 1) + closing
