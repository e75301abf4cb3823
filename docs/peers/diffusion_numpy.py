"""The five-point stencil on a torus, as whole-array numpy operations: a speed baseline.

    python diffusion_numpy.py SIDE STEPS

Prints the total at the end.
"""
import sys

import numpy

side, steps = int(sys.argv[1]), int(sys.argv[2])
padded = numpy.zeros((side + 2, side + 2))
levels = padded[1:-1, 1:-1]
levels[:] = numpy.arange(side)
for _ in range(steps):
    padded[0], padded[-1] = padded[-2], padded[1]
    padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
    levels += (padded[1:-1, :-2] + padded[1:-1, 2:] + padded[:-2, 1:-1] + padded[2:, 1:-1] - 4 * levels) * (1 / 6)
print(round(levels.sum()))
