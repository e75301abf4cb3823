"""Changes a value a little. Some changes keep what is special about it, and others just miss that."""
from __future__ import annotations

from typing import Any, List

from .draw import Draw
from .inputs import are_records
from .patterns import Grid
from .shapes import CONTAINERS, NUMBERS, copy_of, is_grid, is_like, is_picture, leaves, members, transposed
from .texts import Texts


class Varier:
    """Serves one parameter. Each method is given a value, and another that is freshly made, from which to take parts."""

    def __init__(self, texts: Texts, has_pictures: bool) -> None:
        self.texts, self.has_pictures = texts, has_pictures

    def vary(self, draw: Draw, value: Any, fresh: Any) -> Any:
        if type(value) is not type(fresh) or not value or type(value) is bool:
            return fresh
        if isinstance(value, NUMBERS):
            return draw.one_of([value + 1, value - 1, value + draw.between(-5, 5), fresh])
        if isinstance(value, str):
            return self.vary_text(draw, value)
        if isinstance(value, dict):
            return self.vary_dict(draw, dict(value), fresh)
        if self.has_pictures and is_picture(value):
            return vary_picture(draw, value, fresh)
        if is_grid(value) and len(set(map(len, value))) == 1 and value[0] and not are_records(value):
            return vary_grid(draw, copy_of(value), leaves(fresh) or leaves(value))
        if len(value) == len(fresh) and (isinstance(value, tuple) or are_records([value, fresh])):
            place = draw.place_in(value)
            return type(value)(self.vary(draw, old, new) if i == place else old
                               for i, (old, new) in enumerate(zip(value, fresh)))
        return type(value)(self.vary_items(draw, members(value), members(fresh or value)))

    def vary_text(self, draw: Draw, text: str) -> str:
        lines = text.rstrip("\n").split("\n")
        if len(lines) > 1 and is_picture(lines) and lines[0]:
            return "\n".join(vary_picture(draw, lines, lines)) + "\n" * text.endswith("\n")
        return self.texts.spoil(draw, text) if draw.chance(0.25) else self.texts.vary(draw, text)

    def vary_items(self, draw: Draw, items: List[Any], fresh: List[Any]) -> List[Any]:
        a, b, way = draw.place_in(items), draw.place_in(items), draw.between(1, 10)
        if way <= 3:
            items[a] = self.vary(draw, items[a], draw.one_of(fresh))
        elif way <= 5:
            items[a], items[b] = items[b], items[a]
        elif way == 6:
            items[a] = items[b]
        elif way == 7 and isinstance(items[a], str) and len(items[a]) > 1 and draw.chance(0.5):
            items.insert(b, items[a] + items[a][-1])  # which has the other in it
        elif way <= 8:
            items.insert(draw.between(0, len(items)), draw.one_of(items if way == 7 else fresh))
        elif way == 9:
            del items[a]
        else:
            return list(draw.one_of([items[::-1], items[a:] + items[:a], draw.shuffled(items)]))
        return items

    def vary_dict(self, draw: Draw, value: Any, fresh: Any) -> Any:
        key = draw.one_of(list(value))
        if list(value) == list(fresh):
            value[key] = self.vary(draw, value[key], fresh[key])
            return value
        other = draw.one_of(list(value))
        if is_like(value[other], value[key]) and not isinstance(value[key], CONTAINERS) and draw.chance(0.6):
            value[key] = value[other]  # which makes a tie
            return value
        return fresh


def vary_picture(draw: Draw, lines: List[str], fresh: List[str]) -> List[str]:
    if not lines[0]:
        return fresh
    rows = vary_grid(draw, [list(line) for line in lines], list("".join(fresh) or lines[0]))
    return ["".join(row) for row in rows]


def vary_grid(draw: Draw, grid: Grid, cells: List[Any]) -> Grid:
    """Does to the columns, half of the time, what it otherwise does to the rows."""
    if draw.chance(0.5):
        return transposed(vary_rows(draw, transposed(grid), cells))
    return vary_rows(draw, grid, cells)


def vary_rows(draw: Draw, grid: Grid, cells: List[Any]) -> Grid:
    y, other_y = draw.place_in(grid), draw.place_in(grid)
    x, other_x = draw.place_in(grid[0]), draw.place_in(grid[0])
    row, other_row, way = grid[y], grid[other_y], draw.between(1, 13)
    if way <= 3:
        row[x] = draw.one_of(cells) if way < 3 else other_row[other_x]
    elif way <= 5:
        row[x], row[other_x] = row[other_x], row[x]
    elif way == 6:
        row[x], other_row[other_x] = other_row[other_x], row[x]
    elif way == 7:
        grid[y], grid[other_y] = other_row, row
    elif way == 8:
        return list(draw.one_of([grid[::-1], transposed(grid)]))
    elif way == 9:
        grid.insert(draw.between(0, len(grid)), list(row) if draw.chance(0.5) else [draw.one_of(cells) for _ in row])
    elif way == 10 and len(grid) > 1:
        del grid[y]
    elif way == 11:
        row[:] = [row[x]] * len(row)
    elif all(type(cell) is int for cell in row + other_row):
        row[x], row[other_x] = row[x] + 1, row[other_x] - 1
        if way == 12:  # and so every row and column keeps its sum
            other_row[x], other_row[other_x] = other_row[x] - 1, other_row[other_x] + 1
    return grid


def spoilt(draw: Draw, value: Any) -> Any:
    """Returns a value that a careful function might refuse: an empty, negative or ragged one, or one with a stray item."""
    if type(value) in NUMBERS:
        return draw.one_of([-value, value * 0, value * 0 - 1])
    if not isinstance(value, (list, tuple, str)) or not value:
        return value
    place = draw.place_in(value)
    item = value[place]
    if isinstance(value, str) and draw.chance(0.6):
        return value[:place] + draw.one_of("X1!") + value[place + 1:]
    if draw.chance(0.1) or isinstance(value, str):
        return draw.one_of([value[:0], value[:-1], value * 2])
    other = item + draw.between(1, 9) if type(item) is int and draw.chance(0.5) else spoilt(draw, item)
    return type(value)([*value[:place], other, *value[place + 1:]])
