from __future__ import annotations

from itertools import chain, repeat
from pathlib import Path


def transform_grid(grid: list[list[int]], number: int | float):
    return [[value + number for value in row] for row in grid]


def load_regular_grid(filename):
    rows = [list(map(float, line.split(" "))) for line in Path(filename).read_text().splitlines()]
    return rows if len(set(map(len, rows))) == 1 else None


def flatten_grid(grid):
    return sum(grid, [])


def print_with_headers(grid):
    lines = [[" ", *range(len(grid[0]))]] + [[r, *row] for r, row in enumerate(grid)]
    print("\n".join(" ".join(map(str, line)) for line in lines), end="")


def reshape_grid(items, num_rows, num_columns):
    padded = chain(items, repeat(None))
    return [[next(padded) for _ in range(num_columns)] for _ in range(num_rows)]


def grid_compare(grid1, grid2):
    return [[a == b for a, b in zip(*rows)] for rows in zip(grid1, grid2)]


def growth_cycle(grid):
    alive = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "B"}
    born = {(r + dr, c + dc) for r, c in alive for dr in (-1, 1) for dc in (-1, 1)} - alive
    return [["b" if (r, c) in born else cell for c, cell in enumerate(row)] for r, row in enumerate(grid)]
