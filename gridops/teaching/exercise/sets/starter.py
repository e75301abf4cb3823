"""My first set

Write a few words for your students here. The line above is the set's title.
"""
from __future__ import annotations


def last_column(grid: list[list[int]]) -> list[int]:
    """The last column

    Return a list of the last value in each row.

    Hint: the index -1 is the last item of a list.

    >>> last_column([[1, 2, 3], [4, 5, 6]])
    [3, 6]
    """
    return [row[-1] for row in grid]


def row_total(grid: list[list[int]], row: int) -> int:
    """The total of a row

    Return the sum of the values in that row. Rows count from 0.

    >>> row_total([[1, 2], [3, 4]], 1)
    7

    Assume: `0 <= row < len(grid)` (the grid has that row)
    """
    return sum(grid[row])
