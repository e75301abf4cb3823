"""Times Petrilab at a usual size and at ten times that, and prints a Markdown table.

    python3 tenfold.py PETRILAB

Each time is of a whole process on one thread, and is the best of two.
"""
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from compare import Job, classic_dish, write_soup

RIGHT_FUNCTION = """def transform_grid(grid, number):
    return [[item + number for item in row] for row in grid]
"""


def flags(*settings: str) -> list[str]:
    return [f"--set={setting}" for setting in settings]


def experiment(runs: int, *settings: str) -> list[str]:
    return ["experiment", "--seed=1", "--every=1", f"--runs={runs}", *flags(*settings)]


def simulate(preset: str, *settings: str) -> list[str]:
    return ["simulate", "--seed=1", f"--preset={preset}", *flags(*settings)]


def life(folder: Path, side: int) -> list[str]:
    dish = folder / f"soup{side}.rle"
    write_soup(dish, side)
    return ["grow", str(dish), "--rule=file", "--cycles=1000", "--count"]


def grade(folder: Path, students: int) -> list[str]:
    place = folder / f"class{students}"
    place.mkdir()
    for number in range(students):
        (place / f"student{number}.py").write_text(f"# Student {number}\n{RIGHT_FUNCTION}")
    return ["grade", str(place), "--only=transform_grid"]


def measure(work: str, sizes: tuple[int, int], arguments: Callable[[int], list[str]]) -> None:
    small, large = (Job(work, [sys.argv[1], *arguments(size)]) for size in sizes)
    for job in (small, large, small, large):
        job.run()
    print(f"| {work} | {sizes[0]:,} to {sizes[1]:,} | {small.seconds:.2f} to {large.seconds:.2f} "
          f"| {small.megabytes:.0f} to {large.megabytes:.0f} |", flush=True)


def main() -> None:
    print("\n| Ten times the | From, to | Seconds | Peak MB |\n|---|---|---|---|")
    measure("runs, at N=10", (10_000, 100_000), experiment)
    measure("cells and bacteria, in 20 runs (N)", (100, 316), lambda side: experiment(20, *classic_dish(side)))
    measure("cells and bacteria, in one run (N)", (316, 1000), lambda side: experiment(1, *classic_dish(side)))
    measure("simulated time of rock-paper-scissors (TS)", (50, 500),
            lambda duration: simulate("rock-paper-scissors", f"TS={duration}"))
    measure("cells of SIR on a lattice (N)", (200, 632), lambda side: simulate("sir-lattice", f"N={side}", "TS=1000"))
    measure("cells of Ising, whose rule has a formula (N)", (64, 202),
            lambda side: simulate("ising", f"N={side}", f"up={side**2 // 2}"))
    measure("cells of disk diffusion, a round dish with a drug (N)", (181, 572),
            lambda side: simulate("disk-diffusion", f"N={side}"))
    with tempfile.TemporaryDirectory() as folder:
        measure("cells of Life, for 1,000 cycles (side)", (1295, 4096), lambda side: life(Path(folder), side))
        measure("students, with one function each", (30, 300), lambda students: grade(Path(folder), students))


if __name__ == "__main__":
    main()
