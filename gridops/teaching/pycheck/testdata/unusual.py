"""Right solutions in ways that a recorder could disturb."""
from __future__ import annotations

import copy
from collections import defaultdict
from typing import List


class Loud:
    """Prints whenever anything looks at it."""

    def __repr__(self):
        print("repr")
        return "Loud"

    def __eq__(self, other):
        print("eq")
        return self is other

    def __getitem__(self, key):
        return key


def transform_grid(grid: List[List[int]], number):
    loud = [Loud()]
    result: List[List[int]] = copy.deepcopy(grid)
    indices = iter(range(len(grid)))
    for _ in grid:
        result[next(indices)][:] = map(lambda value: loud[0][value, 0][0] + number, _)
    return result


def load_regular_grid(filename):
    try:
        with open(filename) as file:
            grid = [list(map(int, line.split())) for line in file]
        assert len({len(row) for row in grid}) == 1
    except AssertionError:
        return None
    return grid


def values(grid):
    for row in grid:
        yield from row


def flatten_grid(grid):
    items = []
    for value in values(grid):
        items += [value, None]
        del items[-1]
    return items if len(locals()) == 3 else None


def print_with_headers(grid):
    print(" ", *range(len(grid[0])))
    for r, (*row,) in enumerate(grid):
        print(f"{r} {' '.join(str(row[c]) for c in range(len(row)))}")


def reshape_grid(items, num_rows, num_columns):
    slots = defaultdict(lambda: None, enumerate(items))
    if num_rows == 0:
        return []
    return [[slots[c] for c in range(num_columns)]] + reshape_grid(items[num_columns:], num_rows - 1, num_columns)


def grid_compare(grid1, grid2):
    return [[a == b for a, b in zip(*rows)] for rows in zip(grid1, grid2)]


def growth_cycle(grid):
    queue = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "B"]
    count = len(queue)
    for i, (r, c) in enumerate(queue):
        if i < count:
            queue.extend((r + p, c + q) for p in (-1, 1) for q in (-1, 1))
        elif r in range(len(grid)) and c in range(len(grid[0])) and grid[r][c] == ".":
            grid[r][c] = "b"
    return grid
