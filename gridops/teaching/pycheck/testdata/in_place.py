STEPS = []
for down in -1, 1:
    STEPS += [(down, -1), (down, 1)]


def transform_grid(g, n):
    for row in g:
        row[:] = [value + n for value in row]
    return g


def load_regular_grid(name):
    rows = []
    for line in open(name).readlines():
        print("read", line)
        rows.append([int(word) for word in line.strip().split(" ")])
        if len(rows[-1]) != len(rows[0]):
            return
    return rows


def flatten_grid(g):
    return g.pop(0) + flatten_grid(g) if g else []


def print_with_headers(g):
    print("  ", end="")
    for c in range(len(g[0])):
        print(c, end=" ")
    print()
    for r in range(len(g)):
        print(r, "".join(f"{value} " for value in g[r]))
    print()


def reshape_grid(items, rows, columns):
    return [[items.pop(0) if items else None for _ in range(columns)] for _ in range(rows)]


def grid_compare(a, b):
    for r, row in enumerate(a):
        for c in range(len(row)):
            row[c] = not row[c] != b[r][c]
    return a


def growth_cycle(g):
    for r, row in enumerate(g):
        for c, cell in enumerate(row):
            for dr, dc in STEPS if cell == "B" else []:
                if r + dr in range(len(g)) and c + dc in range(len(row)) and g[r + dr][c + dc] == ".":
                    g[r + dr][c + dc] = "b"
    return g
