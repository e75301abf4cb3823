"""Exercises on which to try slips"""


def total(items):
    """Return the sum. A helper add(a, b) is useful.

    Hint: go through the items.

    >>> total([3, -1, 4])
    6
    """
    return sum(items)


def largest(items):
    """
    >>> largest([3, -1, 4])
    4
    """
    assert items
    return max(items)


def has_zero(items):
    """
    >>> has_zero([3, 0, 4])
    True
    """
    return 0 in items


def positives(items):
    """
    >>> positives([3, -1, 0, 4])
    [3, 4]
    """
    return [item for item in items if item > 0]


def in_order(items):
    """
    >>> in_order([3, -1, 4])
    [-1, 3, 4]
    """
    return sorted(items)


def shout(text):
    """
    >>> shout("Go on")
    'GO ON'
    """
    return text.upper()


def vowels(text):
    """
    >>> vowels("An apple")
    3
    """
    return sum(letter in "aeiou" for letter in text.lower())


def row_totals(grid):
    """
    >>> row_totals([[1, 2, 3], [4, 5, 6]])
    [6, 15]
    """
    return [sum(row) for row in grid]


def mirror(grid):
    """
    >>> mirror([[1, 2, 3], [4, 5, 6]])
    [[3, 2, 1], [6, 5, 4]]
    """
    return [row[::-1] for row in grid]
