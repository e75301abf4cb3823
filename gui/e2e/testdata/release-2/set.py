"""Week 2"""


def first_column(grid):
    """The first column

    Return the first value of each row.

    Hint: each row has a value at 0.

    >>> first_column([[1, 2], [3, 4]])
    [1, 3]
    """
    return [row[0] for row in grid]
