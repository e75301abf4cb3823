"""Turns plain Python data into JSON and back, with nothing lost."""
from __future__ import annotations

import math
from typing import Any

from .values import plain

MOST_VALUES = 2500
MOST_DEPTH = 8
LARGEST_NUMBER = 10**300


class NotData(Exception):
    """Its argument is the name of the type that is in the way."""


class TooLarge(Exception):
    pass


def to_json(value: object) -> Any:
    """A list is an array. The other containers are tagged, as in {"tuple": [1, 2]}."""
    left = MOST_VALUES

    def convert(item: object, depth: int) -> Any:
        nonlocal left
        left -= 1 + (len(item) // 4 if isinstance(item, str) else 0)
        if left < 0 or depth > MOST_DEPTH:
            raise TooLarge
        if isinstance(item, list):
            return [convert(each, depth + 1) for each in item]
        if isinstance(item, tuple):
            return {"tuple": [convert(each, depth + 1) for each in item]}
        if isinstance(item, (set, frozenset)):
            return {"set": sorted((convert(each, depth + 1) for each in item), key=repr)}
        if isinstance(item, dict):
            return {"dict": [convert(pair, depth) for pair in item.items()]}
        return scalar_to_json(plain(item))

    return convert(value, 0)


def scalar_to_json(value: object) -> Any:
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise TooLarge
    if isinstance(value, float) and math.isnan(value):
        raise NotData("nan")
    if isinstance(value, float) and math.isinf(value):
        return {"float": str(value)}
    if value is None or isinstance(value, (int, float, str)):
        return value
    raise NotData(type(value).__name__)


def from_json(data: Any) -> Any:
    if isinstance(data, list):
        return [from_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    (tag, content), = data.items()
    return {"tuple": tuple, "set": set, "dict": dict, "float": float}[tag](from_json(content))
