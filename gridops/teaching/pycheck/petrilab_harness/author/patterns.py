"""Gives a grid a pattern that chance alone would hardly ever make."""
from __future__ import annotations

from typing import Any, List, Set, Tuple

from .draw import Draw

Grid = List[List[Any]]


def patterned(draw: Draw, rows: Grid) -> Grid:
    """Now and then makes a grid symmetric, or each row a turn of the first."""
    if draw.style == "distinct" or not draw.chance(0.2):
        return rows
    width = len(rows[0])
    if width != len(rows) or draw.chance(0.2):
        return [[row[min(x, width - 1 - x)] for x in range(width)] for row in rows]
    if draw.chance(0.5):
        return [rows[0][y:] + rows[0][:y] for y in range(width)]
    return [[rows[min(y, x)][max(y, x)] for x in range(width)] for y in range(width)]


def with_a_winding_path(draw: Draw, rows: Grid, path: Any, ground: Any) -> Grid:
    """Draws a path from the top or the left edge that never touches itself, and keeps whatever else the grid has."""
    height, width = len(rows), len(rows[0])

    def around(y: int, x: int) -> List[Tuple[int, int]]:
        return [(y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)]

    walk = [draw.one_of([(0, 0), (0, draw.place_in(rows[0])), (draw.place_in(rows), 0)])]
    cells: Set[Tuple[int, int]] = set(walk)
    while walk:
        inside = [(y, x) for y, x in around(*walk[-1]) if 0 <= y < height and 0 <= x < width]
        steps = [cell for cell in inside if cell not in cells and len(cells.intersection(around(*cell))) == 1]
        if steps:
            walk.append(draw.one_of(steps))
            cells.add(walk[-1])
        elif draw.chance(0.1):
            break
        else:
            walk.pop()
    return [[path if (y, x) in cells else ground if cell == path else cell for x, cell in enumerate(row)]
            for y, row in enumerate(rows)]
