"""Rows, columns and neighbours

The basics of grids. A grid is a list of rows, and each row is a list of values.
"""
from __future__ import annotations


def get_column(grid: list[list[int]], column: int) -> list[int]:
    """One column

    Return a list of the values in that column, from top to bottom. Columns count from 0.

    Hint: each row gives one value to the list.

    >>> get_column([[1, 2, 3], [4, 5, 6]], 1)
    [2, 5]
    """
    assert 0 <= column < len(grid[0])
    return [row[column] for row in grid]


def column_totals(grid: list[list[int]]) -> list[int]:
    """Column totals

    Return a list with the sum of each column, from left to right.

    Hint: the list has as many items as one row has.

    >>> column_totals([[1, 2, 3], [4, 5, 6]])
    [5, 7, 9]
    """
    return [sum(column) for column in zip(*grid)]


def find_largest(grid: list[list[int]]) -> tuple[int, int]:
    """Find the largest

    Return the row and the column of the largest value, as a tuple. If it is there more than once, take the first
    that you meet when you read the grid row by row.

    Hint: start with the top left cell as the best so far. All the values may be below zero.

    >>> find_largest([[3, 1, 4], [1, 9, 2]])
    (1, 1)
    """
    cells = [(row, column) for row in range(len(grid)) for column in range(len(grid[0]))]
    return max(cells, key=lambda cell: grid[cell[0]][cell[1]])


def mirror_grid(grid: list[list[int]]) -> list[list[int]]:
    """Mirror

    Return a new grid in which left and right have changed places.

    Hint: the rows stay in their order, and each one is turned round.

    >>> mirror_grid([[1, 2, 3], [4, 5, 6]])
    [[3, 2, 1], [6, 5, 4]]
    """
    return [row[::-1] for row in grid]


def transpose_grid(grid: list[list[int]]) -> list[list[int]]:
    """Transpose

    Return a new grid whose rows are the columns of this one.

    Hint: a grid of 2 rows and 3 columns becomes one of 3 rows and 2 columns.

    >>> transpose_grid([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return [list(column) for column in zip(*grid)]


def rotate_left(grid: list[list[int]]) -> list[list[int]]:
    """Rotate

    Return a new grid that is turned a quarter turn to the left, which is against the clock.

    Hint: the top right value ends at the top left. Which column becomes the first row?

    >>> rotate_left([[1, 2, 3], [4, 5, 6]])
    [[3, 6], [2, 5], [1, 4]]
    """
    return [list(column) for column in zip(*grid)][::-1]


def add_border(grid: list[list[int]], value: int) -> list[list[int]]:
    """Add a border

    Return a new grid with one more cell on every side. The new cells hold the value.

    Hint: the new top row is two cells longer than an old row.

    >>> add_border([[1, 2]], 0)
    [[0, 0, 0, 0], [0, 1, 2, 0], [0, 0, 0, 0]]
    """
    width = len(grid[0]) + 2
    return [[value] * width] + [[value, *row, value] for row in grid] + [[value] * width]


def border_total(grid: list[list[int]]) -> int:
    """Total of the border

    Return the sum of the cells on the edge of the grid. Count each of them once.

    Hint: a corner is in a row and in a column. And what if the grid has only one row?

    >>> border_total([[1, 2, 3], [4, 50, 6], [7, 8, 9]])
    40
    """
    return sum(sum(row) for row in grid) - sum(sum(row[1:-1]) for row in grid[1:-1])


def side_neighbours(grid: list[list[int]], row: int, column: int) -> list[int]:
    """Four neighbours

    Return a list of the values above, to the left of, to the right of and below that cell, in this order.
    Leave out any that would be outside the grid.

    Hint: in Python the index -1 is no error. It means the last item.

    >>> side_neighbours([[1, 2, 3], [4, 5, 6]], 0, 1)
    [1, 3, 5]
    """
    assert 0 <= row < len(grid) and 0 <= column < len(grid[0])
    places = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [grid[r][c] for r, c in places if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def count_mines(grid: list[list[str]], row: int, column: int) -> int:
    """Eight neighbours

    A '*' is a mine. Return how many mines touch that cell, at a side or at a corner. The cell itself does not count.

    Hint: go through the rows and columns from one before the cell to one after it, and skip what is outside.

    >>> count_mines([['*', '.', '.'], ['.', '*', '*'], ['.', '.', '*']], 1, 1)
    3
    """
    assert 0 <= row < len(grid) and 0 <= column < len(grid[0])
    block = [line[max(column - 1, 0):column + 2] for line in grid[max(row - 1, 0):row + 2]]
    return sum(line.count("*") for line in block) - (grid[row][column] == "*")


def print_picture(grid: list[list[int]]) -> None:
    """Print a picture

    Print a line for each row, with a # for each 1 and a dot for each 0. Put no spaces between them.

    Hint: build the whole line as a string, and then print it.

    >>> print_picture([[0, 1, 0], [1, 1, 1]])
    .#.
    ###
    """
    for row in grid:
        print("".join("#" if value else "." for value in row))
