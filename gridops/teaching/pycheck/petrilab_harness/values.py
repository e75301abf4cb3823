"""Describes what a function returned."""
from __future__ import annotations

import reprlib
from math import isfinite
from typing import Any

MAX_ITEMS = 60
MAX_DEPTH = 2
LARGEST_INT = 10**39
BUILT_IN = ("int", "float", "list", "tuple", "dict", "set")


def sketch(value: object, most: int, depth: int = 0) -> Any:
    """Is like to_json, for a value of any type or size. What does not fit is {"object": [its type, a short text]}."""
    if type(value) is int and abs(value) < LARGEST_INT:  # by far the most common
        return value
    if isinstance(value, list) and depth < MAX_DEPTH and len(value) <= most + 100 * (depth == 0):
        return [sketch(item, most, depth + 1) for item in value]
    value = plain(value)
    if isinstance(value, str):
        return value[:100]
    if value is None or isinstance(value, int) and abs(value) < LARGEST_INT or isinstance(value, float) and isfinite(value):
        return value
    try:
        text = reprlib.repr(value)[:300]
    except Exception:
        text = "..."
    kind = type(value).__name__
    if kind not in BUILT_IN and kind not in text:  # it may print like a list or a number
        text += f" (of type {kind})"
    return {"object": [kind, text]}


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
