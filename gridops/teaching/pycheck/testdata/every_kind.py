"""Every kind"""


def largest(items):
    """Largest

    Return the largest.
    Hint: mind the signs.

    >>> largest([3, 9, 4])
    9
    """
    return max(items)


def under(grid, row, column):
    """Return the cell below, or None.

    >>> under([['.', '#'], ['#', '.']], 0, 1)
    '.'
    """
    assert 0 <= row < len(grid) and 0 <= column < len(grid[0])
    return grid[row + 1][column] if row + 1 < len(grid) else None


def is_symmetric(grid):
    """
    >>> is_symmetric([[1, 2], [3, 4]])
    False
    """
    return grid == [list(column) for column in zip(*grid)]


def add_grids(a, b):
    """
    >>> add_grids([[1, 2]], b=[[3, 4]])
    [[4, 6]]
    """
    if len(a) != len(b) or len(a[0]) != len(b[0]):
        raise ValueError("shapes")
    return [[x + y for x, y in zip(p, q)] for p, q in zip(a, b)]


def mean(items):
    """
    >>> mean([1.5, 2.5])
    2.0
    """
    return sum(items) / len(items)


def tally(words):
    """
    >>> tally(['é', 'b', 'é'])
    {'é': 2, 'b': 1}
    """
    return {word: words.count(word) for word in words}


def walls(maze):
    """
    >>> walls(['#.', '..'])
    [(0, 0)]
    """
    return [(r, c) for r, row in enumerate(maze) for c, value in enumerate(row) if value == '#']


def double(grid):
    """
    >>> g = [[1, 2]]
    >>> double(g)
    >>> g
    [[2, 4]]
    """
    for row in grid:
        row[:] = [2 * value for value in row]


def stairs(size, hollow=False):
    """
    >>> stairs(2)
    *
    **
    >>> stairs(2, hollow=True)
    *
     *
    """
    assert size > 0
    for width in range(1, size + 1):
        print(" " * (width - 1) + "*" if hollow else "*" * width)


def is_palindrome(text):
    """
    >>> is_palindrome('level')
    True
    """
    return text == text[::-1]


def step(position, way):
    """
    >>> step((1, 1), 'up'), step((1, 1), 'down')
    ((0, 1), (2, 1))
    """
    return position[0] + {'up': -1, 'down': 1}[way], position[1]


def factorial(n):
    """
    >>> factorial(25)
    15511210043330985984000000
    """
    assert n >= 0
    return n * factorial(n - 1) if n else 1


def _cases_factorial(random):
    yield (77,)


def helper(x):
    """It has no example, so it is no exercise."""
