"""The A/B/C/BC model on SimPy or on Mesa's event scheduler: speed baselines.

    python ecosystem.py simpy N=100 NA=3000 NB=5000 NC=5000 runs=1
    python ecosystem.py mesa runs=20

Both drive the same plain-list world, so each figure is the library's scheduler
plus the cheapest rules Python allows. Prints the mean final counts and the time.
"""
import random
import sys
import time
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Any

DEFAULTS: dict[str, Any] = dict(N=10, NA=30, NB=50, NC=50, TS=20, TD=2, K=5, TR=1, TA=5, TM=5, TF=1, TRP=2, F=2, Q=4, runs=1)
SPECIES = ("A", "B", "C", "BC")


@dataclass(eq=False, slots=True)
class Bacterium:
    species: str
    cell: int
    food: int
    alive: bool = True


Parameters = dict[str, Any]
Action = Callable[[Bacterium], None]


class World:
    def __init__(self, p: Parameters, start_clock: Callable[[Bacterium, Action, float], object]) -> None:
        self.p, self.start_clock, self.events = p, start_clock, 0
        self.cells: list[list[Bacterium]] = [[] for _ in range(p["N"] ** 2)]
        self.eaten: set[int] = set()

    def inoculate(self) -> None:
        for species in "ABC":
            for _ in range(self.p["N" + species]):
                while len(self.cells[cell := random.randrange(len(self.cells))]) >= self.p["Q"]:
                    pass
                self.add(species, cell)
        self.start_clock(Bacterium("", 0, 0), self.replenish, self.p["TRP"])

    def add(self, species: str, cell: int) -> None:
        b, p = Bacterium(species, cell, self.p["F"]), self.p
        self.cells[cell].append(b)
        for action, mean in ((self.move, "TD"), (self.reproduce, "TR"), (self.feed, "TA"), (self.die, "TM")):
            self.start_clock(b, action, p[mean])
        if species in ("B", "C"):
            self.start_clock(b, self.fuse, p["TF"])

    def mates(self, b: Bacterium, species: Container[str]) -> list[Bacterium]:
        return [o for o in self.cells[b.cell] if o is not b and o.species in species]

    def move(self, b: Bacterium) -> None:
        n, k = self.p["N"], self.p["K"]
        y, x = divmod(b.cell, n)
        to = (y + random.randint(-k, k)) % n * n + (x + random.randint(-k, k)) % n
        if len(self.cells[to]) < self.p["Q"]:
            self.cells[b.cell].remove(b)
            self.cells[to].append(b)
            b.cell = to

    def reproduce(self, b: Bacterium) -> None:
        if len(self.cells[b.cell]) < self.p["Q"] and self.mates(b, (b.species,)):
            self.add(b.species, b.cell)

    def fuse(self, b: Bacterium) -> None:
        if partners := self.mates(b, ("C",) if b.species == "B" else ("B",)):
            self.die(b)
            self.die(random.choice(partners))
            self.add("BC", b.cell)

    def feed(self, b: Bacterium) -> None:
        if b.species == "A" and (prey := self.mates(b, ("B", "C"))):
            self.die(random.choice(prey))
        elif b.species != "A" and b.cell not in self.eaten:
            self.eaten.add(b.cell)
        elif b.food:
            b.food -= 1
        else:
            self.die(b)

    def die(self, b: Bacterium) -> None:
        b.alive = False
        self.cells[b.cell].remove(b)

    def replenish(self, _: Bacterium) -> None:
        self.eaten.clear()


def on_simpy(p: Parameters) -> World:
    import simpy

    env = simpy.Environment()

    def clock(b: Bacterium, action: Action, mean: float) -> Iterator[object]:
        while b.alive:
            yield env.timeout(random.expovariate(1 / mean))
            if b.alive:
                world.events += 1
                action(b)

    world: World = World(p, lambda *args: env.process(clock(*args)))
    world.inoculate()
    env.run(until=p["TS"])
    return world


def on_mesa(p: Parameters) -> World:
    import mesa
    from mesa.experimental.devs.simulator import DEVSimulator

    simulator = DEVSimulator()
    simulator.setup(mesa.Model())

    def start_clock(b: Bacterium, action: Action, mean: float) -> None:
        simulator.schedule_event_relative(ring, random.expovariate(1 / mean), function_args=[b, action, mean])

    def ring(b: Bacterium, action: Action, mean: float) -> None:
        if b.alive:
            world.events += 1
            action(b)
            if b.alive:
                start_clock(b, action, mean)

    world: World = World(p, start_clock)
    world.inoculate()
    simulator.run_until(p["TS"])
    return world


def main() -> None:
    run = {"simpy": on_simpy, "mesa": on_mesa}[sys.argv[1]]
    p = dict(DEFAULTS)
    p.update({k: float(v) if k[0] == "T" else int(v) for k, v in (a.split("=") for a in sys.argv[2:])})
    random.seed(1)
    run(DEFAULTS | {"TS": 0.01})  # keeps the library's import out of the time
    start, events, totals = time.process_time(), 0, dict.fromkeys(SPECIES, 0)
    for _ in range(p["runs"]):
        world = run(p)
        events += world.events
        for cell in world.cells:
            for b in cell:
                totals[b.species] += 1
    print({s: totals[s] / p["runs"] for s in SPECIES})
    print(f"{events} events in {time.process_time() - start:.3f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
