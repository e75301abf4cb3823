"""Prepares the arguments of a call, and describes its result."""
from __future__ import annotations

import os
from typing import Any, List

from . import CASES, Message
from .data import NotData, TooLarge, from_json, to_json
from .values import sketch


def arguments_of(request: Message) -> List[Any]:
    arguments: List[Any] = from_json(request["arguments"]) if request.get("exact") else request["arguments"]
    if not request.get("file"):
        return arguments
    # The path is whole, since the code may have changed its working folder.
    os.makedirs(CASES, exist_ok=True)
    with open(CASES + arguments[0], "w", newline="") as file:
        file.write(request["file"])
    return [CASES + arguments[0]]


def describe_result(request: Message, returned: Any, arguments: List[Any], most: int) -> Message:
    """Adds the whole of the result for a teacher's exercise, unless it is no plain data and so cannot be right."""
    result = arguments[0] if request.get("changes") else returned
    data, exact = sketch(result, most), False
    rows = [id(item) for item in result if isinstance(item, list)] if isinstance(data, list) else []
    if request.get("exact"):
        try:
            data, exact = to_json(result), True
        except (NotData, TooLarge):
            pass
    return {"data": data, "exact": exact, "shared": len(set(rows)) < len(rows), "returns": returned is not None}
