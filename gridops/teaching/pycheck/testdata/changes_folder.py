import os

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def load_regular_grid(filename):
    grid = [[int(item) for item in line.split()] for line in open(filename)]
    return grid if all(len(row) == len(grid[0]) for row in grid) else None
