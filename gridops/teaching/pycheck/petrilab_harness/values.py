"""Describes what a function returned."""
from __future__ import annotations

import reprlib
from typing import Any

from . import Message

MAX_ITEMS = 60
MAX_DEPTH = 2


def encode(value: object, most: int = MAX_ITEMS, depth: int = 0) -> Message:
    """Describes a value of any shape or size in a bounded space."""
    if type(value) is int and abs(value) < 10**18:  # by far the most common
        return {"type": "int", "text": str(value)}
    if isinstance(value, list) and depth < MAX_DEPTH and len(value) <= most + 100 * (depth == 0):
        items = [encode(item, most, depth + 1) for item in value]
        rows = [id(item) for item in value if isinstance(item, list)]
        return {"type": "list", "items": items, "shared": len(set(rows)) < len(rows)}
    value = plain(value)
    if isinstance(value, str):
        return {"type": "str", "text": value[:100]}
    try:
        text = reprlib.repr(value)
    except Exception:
        text = "..."
    return {"type": type(value).__name__, "text": text[:300]}


def plain(value: Any) -> object:
    """Turns a number, boolean or text of another type, such as numpy's, into the one that it equals."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if hasattr(value, "__float__") and not hasattr(value, "__len__"):  # a float, Fraction or Decimal
        try:
            return float(value) if float(value) == value else value
        except Exception:
            pass
    return value


def differs(arguments: object, original: object) -> bool:
    try:
        return bool(arguments != original)
    except Exception:  # the function put arrays in them, which do not compare
        return True
