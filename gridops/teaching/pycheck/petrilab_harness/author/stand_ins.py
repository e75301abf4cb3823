"""Offers other functions in place of one that an example passes, as `square` is passed in `total(5, square)`."""
from __future__ import annotations

from typing import Any, List

from .clues import Clues

PROBES = (1, 2, 3)
# Between them they give 0, negative numbers and repeats, and are true seldom, often or always.
OF_NUMBERS = ["lambda x: x - 2", "lambda x: 3 * x + 1", "lambda x: x % 3", "lambda x: 2"]
TESTS = ["lambda x: x % 3 == 0", "lambda x: x > 2", "lambda x: x != 1", "lambda x: True"]
ASKS_MORE = r"increasing|decreasing|monoton|inverse|one.to.one|continuous|converge|fixed point|root|\bzero\b"


def stand_ins_for(value: Any, clues: Clues) -> List[str]:
    """Only a function of one whole number has any, and only if the statement asks nothing more of it."""
    if not callable(value) or isinstance(value, type) or clues.says(ASKS_MORE):
        return []
    try:
        kinds = {type(value(number)) for number in PROBES}
    except Exception:
        return []
    return OF_NUMBERS if kinds == {int} else TESTS if kinds == {bool} else []
