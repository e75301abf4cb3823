def transform_grid(grid, number):
    result = []
    for r in range(len(grid)):
        row = []
        for c in range(len(grid[0])):
            row.append(grid[r][c] + number)
        result.append(row)
    return result


def load_regular_grid(filename):
    grid = []
    with open(filename) as file:
        for line in file:
            grid.append([int(item) for item in line.split()])
    for row in grid:
        if len(row) != len(grid[0]):
            return None
    return grid


def flatten_grid(grid):
    items = []
    for y in range(len(grid)):
        for x in range(len(grid[0])):
            items.append(grid[y][x])
    return items


def print_with_headers(grid):
    print(" ", *range(len(grid[0])))
    for index, row in enumerate(grid):
        print(index, *row)


def reshape_grid(items, num_rows, num_columns):
    grid = [[None] * num_columns for _ in range(num_rows)]
    for i, item in enumerate(items):
        grid[i // num_columns][i % num_columns] = item
    return grid


def grid_compare(grid1, grid2):
    same = [[False] * len(grid1[0]) for _ in grid1]
    for r in range(len(grid1)):
        for c in range(len(grid1[0])):
            same[r][c] = grid1[r][c] == grid2[r][c]
    return same


def inside(grid, p, q):
    return 0 <= p < len(grid) and 0 <= q < len(grid[0])


def growth_cycle(grid):
    new = [row[:] for row in grid]
    for i in range(len(grid)):
        for j in range(len(grid[0])):
            if grid[i][j] == "B":
                for p, q in (i - 1, j - 1), (i - 1, j + 1), (i + 1, j - 1), (i + 1, j + 1):
                    if inside(grid, p, q) and new[p][q] == ".":
                        new[p][q] = "b"
    return new
