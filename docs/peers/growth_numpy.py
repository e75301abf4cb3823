"""Diagonal growth as whole-array numpy operations: a speed baseline.

    python growth_numpy.py SIDE CYCLES X,Y X,Y ...

Prints the number of bacteria at the end.
"""
import sys

import numpy

side, cycles = int(sys.argv[1]), int(sys.argv[2])
dish = numpy.zeros((side, side), dtype=bool)
for place in sys.argv[3:]:
    x, y = place.split(",")
    dish[int(y), int(x)] = True
for _ in range(cycles):
    before = dish.copy()
    dish[1:, 1:] |= before[:-1, :-1]
    dish[1:, :-1] |= before[:-1, 1:]
    dish[:-1, 1:] |= before[1:, :-1]
    dish[:-1, :-1] |= before[1:, 1:]
print(int(dish.sum()))
