"""Grids that change

Things that slide, fall, spread and find their way.
"""
from __future__ import annotations

from random import Random
from typing import Iterator


def _beside(grid: list[list[str]], row: int, column: int) -> list[tuple[int, int]]:
    places = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [(r, c) for r, c in places if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def _distances(grid: list[list[str]], start: tuple[int, int], passable: str) -> dict[tuple[int, int], int]:
    distances = {start: 0}
    waiting = [start]
    for here in waiting:
        for row, column in _beside(grid, *here):
            if grid[row][column] in passable and (row, column) not in distances:
                distances[row, column] = distances[here] + 1
                waiting.append((row, column))
    return distances


def _find(grid: list[list[str]], symbol: str) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value == symbol]


def scroll_right(grid: list[list[int]]) -> list[list[int]]:
    """Scroll

    Return a new grid in which every value has moved one cell to the right. The last value of each row comes
    back at its start.

    Hint: each new row is the last value, followed by all the others.

    >>> scroll_right([[1, 2, 3], [4, 5, 6]])
    [[3, 1, 2], [6, 4, 5]]
    """
    return [row[-1:] + row[:-1] for row in grid]


def press_light(grid: list[list[int]], row: int, column: int) -> None:
    """Press a light

    A light is 1 if it is on, and 0 if it is off. Switch that light and those that share a side with it.
    Change the grid itself, and return nothing.

    Hint: 1 - value switches a light. A light on the edge has fewer neighbours.

    >>> lights = [[0, 0, 0], [0, 1, 1]]
    >>> press_light(lights, 0, 1)
    >>> lights
    [[1, 1, 1], [0, 0, 1]]
    """
    assert 0 <= row < len(grid) and 0 <= column < len(grid[0])
    for r, line in enumerate(grid):
        for c in range(len(line)):
            if abs(r - row) + abs(c - column) <= 1:
                line[c] = 1 - line[c]


def clear_full_rows(grid: list[list[str]]) -> list[list[str]]:
    """Clear full rows

    Return a new grid of the same size, without the rows that hold only '#'. The rows above them move down,
    and rows of '.' come in at the top.

    Hint: first collect the rows that stay. Then count how many are missing.

    >>> clear_full_rows([['#', '.'], ['#', '#'], ['.', '#']])
    [['.', '.'], ['#', '.'], ['.', '#']]
    """
    kept = [list(row) for row in grid if "." in row]
    return [["."] * len(grid[0]) for _ in range(len(grid) - len(kept))] + kept


def drop_stones(grid: list[list[str]]) -> list[list[str]]:
    """Gravity

    Return a new grid in which each stone 'o' has fallen as far as it can. It stops on the bottom row, on a
    shelf '#' or on another stone. Shelves do not move, and '.' is air.

    Hint: take one column at a time, and start at the bottom.

    >>> drop_stones([['o', 'o'], ['o', '.'], ['.', '#'], ['.', '.']])
    [['.', '.'], ['.', 'o'], ['o', '#'], ['o', '.']]
    """
    columns = ["#".join("".join(sorted(part)) for part in "".join(column).split("#")) for column in zip(*grid)]
    return [list(row) for row in zip(*columns)]


def spread_fire(grid: list[list[str]]) -> list[list[str]]:
    """A forest fire

    Return the next grid. A fire 'F' burns out and becomes '.'. A tree 'T' catches fire if it shares a side with
    a fire. Nothing else changes.

    Hint: read from the old grid and write to a new one, or the fire will run ahead.

    >>> spread_fire([['F', 'T', 'T'], ['.', 'T', 'F'], ['T', 'T', '.']])
    [['.', 'F', 'F'], ['.', 'F', '.'], ['T', 'T', '.']]
    """
    following = [["." if value == "F" else value for value in row] for row in grid]
    for fire in _find(grid, "F"):
        for row, column in _beside(grid, *fire):
            if grid[row][column] == "T":
                following[row][column] = "F"
    return following


def life_step(grid: list[list[int]]) -> list[list[int]]:
    """A step of Life

    Return the next grid of John Conway's Game of Life. A cell is 1 if it is alive, and 0 if it is dead. A live cell
    stays alive if 2 or 3 of its eight neighbours are alive. A dead cell comes alive if exactly 3 are. Everything
    outside the grid is dead.

    Hint: count the neighbours in the old grid, and do not count the cell itself.

    >>> life_step([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    def lives(row: int, column: int) -> int:
        block = sum(sum(line[max(column - 1, 0):column + 2]) for line in grid[max(row - 1, 0):row + 2])
        return int(block == 3 or block == 4 and grid[row][column] == 1)

    return [[lives(row, column) for column in range(len(grid[0]))] for row in range(len(grid))]


def flood_fill(grid: list[list[str]], row: int, column: int) -> None:
    """Flood fill

    Pour water '~' into that cell, which is an empty '.'. The water flows to every empty cell that it can reach by
    steps up, down, left and right. A '#' is a wall. Change the grid itself, and return nothing.

    Hint: keep a list of the wet cells whose neighbours you have not looked at yet.

    >>> room = [['.', '.', '#'], ['.', '#', '.']]
    >>> flood_fill(room, 0, 0)
    >>> room
    [['~', '~', '#'], ['~', '#', '.']]
    """
    assert (row, column) in _find(grid, ".")
    for r, c in _distances(grid, (row, column), "."):
        grid[r][c] = "~"


def count_islands(grid: list[list[str]]) -> int:
    """Count the islands

    A '#' is land, and a '.' is sea. Cells of land that share a side belong to one island. Return the number of islands.

    Hint: when you meet land that you have not seen, count it, and then mark its whole island as seen.

    >>> count_islands([['#', '#', '.'], ['.', '.', '#'], ['#', '.', '#']])
    3
    """
    return len({min(_distances(grid, cell, "#")) for cell in _find(grid, "#")})


def maze_distance(grid: list[list[str]]) -> int | None:
    """Through a maze

    Return the fewest steps from the start 'S' to the exit 'E', or None if there is no way. A step goes up, down,
    left or right, and never into a wall '#'.

    Hint: first find every cell that is one step away, then every new cell that is two steps away, and so on.

    >>> maze_distance([['S', '#', 'E'], ['.', '#', '.'], ['.', '.', '.']])
    6
    """
    starts, exits = _find(grid, "S"), _find(grid, "E")
    assert len(starts) == 1 and len(exits) == 1
    return _distances(grid, starts[0], ".E").get(exits[0])


def _cases_maze_distance(random: Random) -> Iterator[tuple[list[list[str]]]]:
    """Yields mazes whose ends are far apart, so that the first way that is found is seldom the shortest."""
    for _ in range(20):
        rows, columns = random.randrange(3, 7), random.randrange(3, 7)
        grid = [["#" if random.random() < 0.25 else "." for _ in range(columns)] for _ in range(rows)]
        grid[random.randrange(rows)][0] = "S"
        grid[random.randrange(rows)][-1] = "E"
        yield (grid,)
