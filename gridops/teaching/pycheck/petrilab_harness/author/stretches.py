"""Takes a value beyond the examples, in one way at a time."""
from __future__ import annotations

import math
import string
from typing import Any, Callable, Iterator, List

from .draw import Draw
from .shapes import CONTAINERS, NUMBERS, are_pictures, is_grid, is_row, mapped, numbers_in, texts_in

POWERS = sorted({base**power for base in range(2, 33) for power in range(2, 20) if base**power <= 10**6})
# These stay within 32 bits, which a right program may take for granted.
LANDMARKS = [64, 125, 243, 1000, 2**15, 2**16, 2**30]
MAGNITUDES = [100, 1000, 1000, 10**4, 10**6, 10**9]
MARKS = ",;!#?"


def larger(draw: Draw, value: Any) -> Iterator[Any]:
    """Yields values of the same kind that are larger, longer or finer. A mistake that shows only there is still one."""
    if type(value) is int:
        sign = -1 if value < 0 else 1
        yield from (sign * draw.between(top // 10, top) for top in MAGNITUDES)
        yield sign * draw.one_of(POWERS) + draw.one_of([0, 0, 1, -1])
    elif type(value) is float and math.isfinite(value):
        yield from (int(value) - 0.001, int(value) + 0.001)
    elif isinstance(value, list) and is_row(value) and value:
        yield [draw.one_of(value) for _ in range(draw.between(13, 32))]
        if set(map(type, value)) == {int}:
            yield [item * 10_007 for item in value]


def unusual(draw: Draw, value: Any) -> Iterator[Any]:
    """Yields values of other kinds, which the exercise may or may not be meant for."""
    numbers, texts = numbers_in(value), list(filter(None, texts_in(value)))
    is_a_board = is_grid(value) or are_pictures([value])
    if isinstance(value, CONTAINERS):
        yield type(value)()
    if isinstance(value, list) and value:
        place = draw.place_in(value)
        yield from (value[:place] + [value[place]] + value[place:], draw.shuffled(value), value[:-1])
    if numbers:
        yield with_one_changed(draw, value, numbers, lambda number: type(number)(0))
        yield with_one_changed(draw, value, numbers, lambda number: 0 - number)
        yield mapped(value, lambda leaf: 0 - leaf if type(leaf) in NUMBERS else leaf)
    for change in changes_of_text(draw, texts) if texts and not is_a_board else []:
        yield with_one_changed(draw, value, texts, change)


def changes_of_text(draw: Draw, texts: List[str]) -> List[Callable[[str], str]]:
    def inserting(part: str) -> Callable[[str], str]:
        def change(text: str) -> str:
            place = draw.between(1, len(text))
            return text[:place] + part + text[place:]

        return change

    def with_other_words(text: str) -> str:
        return " ".join(draw.one_of(text.split() or [""]) for _ in range(draw.between(1, 5)))

    marks = "".join(mark for mark in MARKS if mark not in "".join(texts))
    return [
        lambda _: "",
        str.lower,
        draw.one_of([str.upper, str.capitalize]),
        inserting(draw.one_of(string.digits)),
        inserting(" "),
        draw.one_of([lambda text: text.replace(" ", "  ", 1), lambda text: text + " ", lambda text: " " + text]),
        lambda text: inserting(marks[:1])(text) + marks[1:3],
        lambda text: text + str(draw.one_of(texts)),
        with_other_words,
    ]


def with_one_changed(draw: Draw, value: Any, among: List[Any], change: Callable[[Any], Any]) -> Any:
    old = draw.one_of(among)
    new = change(old)
    return mapped(value, lambda leaf: new if type(leaf) is type(old) and leaf == old else leaf)
