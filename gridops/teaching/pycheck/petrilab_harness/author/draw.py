"""Random choices. It uses only the methods of Random that give the same numbers in every version of Python."""
from __future__ import annotations

from random import Random
from typing import Any, Callable, Iterable, List, Sequence, Tuple

# How the values of one case are chosen. Each style brings out mistakes that the others hide.
STYLES = ["distinct", "examples", "any", "few", "digits", "examples", "negative", "sparse", "same", "few", "positive"]


class Draw:
    """The choices that the arguments of one case share."""

    def __init__(self, random: Random, shape: Tuple[int, int], style: str, indices: Sequence[int] = ()) -> None:
        self.random, self.style = random, style
        self.rows, self.columns = shape
        self.indices = list(indices)  # for the first whole numbers
        self.wholes_were_set = bool(indices)
        self.wholes = 0  # how many have been asked for
        self.longest = 0  # of the lists so far

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self.random.random() * (high - low + 1))

    def place_in(self, values: Sequence[Any]) -> int:
        return int(self.random.random() * len(values))

    def one_of(self, values: Sequence[Any]) -> Any:
        return values[self.place_in(values)]

    def shuffled(self, values: Iterable[Any]) -> List[Any]:
        return sorted(values, key=lambda _: self.random.random())

    def part_of(self, values: Any) -> Any:
        """Returns a slice that is not empty, unless the whole is."""
        start = self.place_in(values)
        return values[start:self.between(start + 1, len(values))]


Maker = Callable[[Draw], Any]
