"""Makes up arguments that are like those of a teacher's examples.

It uses only the methods of Random that give the same numbers in every version of Python.
"""
from __future__ import annotations

import copy
import itertools
from random import Random
from typing import Any, Callable, Dict, Iterator, List, Sequence, Tuple

Arguments = List[Any]
CONTAINERS = (list, tuple, set, dict)
SMALL_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
SHAPES = [(rows, columns) for rows in range(1, 5) for columns in range(1, 5)]
# How the values of one case are chosen. Each style brings out mistakes that the others hide.
STYLES = ["distinct", "examples", "any", "few", "digits", "examples", "negative", "sparse", "same"]


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, CONTAINERS):
        for item in members(value):
            yield from leaves(item)
    else:
        yield value


def members(container: Any) -> List[Any]:
    if isinstance(container, dict):
        return list(container.items())
    return sorted(container, key=repr) if isinstance(container, set) else list(container)


def unique(values: Sequence[Any]) -> List[Any]:
    return list({repr(value): value for value in values}.values())


def is_picture(value: Any) -> bool:
    """Tells a grid whose rows are strings, such as ["#.#", "..."], from a list of words."""
    return (isinstance(value, list) and len(value) > 1 and all(isinstance(row, str) for row in value)
            and len({len(row) for row in value}) == 1 and len(value[0]) > 1 and not "".join(value).isalpha())


def is_grid(value: Any) -> bool:
    return is_picture(value) or isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


class Draw:
    """The choices that the arguments of one case share."""

    def __init__(self, random: Random, shape: Tuple[int, int], style: str, indices: Sequence[int] = ()) -> None:
        self.random, self.style = random, style
        self.rows, self.columns = shape
        self.indices = list(indices)  # for the first whole numbers
        self.wholes = 0  # how many have been asked for
        self.longest = 0  # of the lists so far
        self.seen: List[Any] = []  # the values in them

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, values: Sequence[Any]) -> Any:
        return values[self.random.randrange(len(values))]

    def between(self, low: int, high: int) -> int:
        return low + self.random.randrange(high - low + 1)


Maker = Callable[[Draw], Any]


class Cells:
    """The values that the examples have inside their lists."""

    def __init__(self, samples: List[List[Any]], thresholds: List[Any]) -> None:
        self.thresholds = thresholds
        self.values = [value for sample in samples for value in sample] or [1, 2, 3]
        numbers = [value for value in self.values if type(value) in (int, float)]
        self.others = unique([value for value in self.values if type(value) not in (int, float)])
        self.has_floats = any(type(number) is float for number in numbers)
        # Only 0 and 1 are taken for two states, such as dead and alive.
        self.are_numbers = bool(numbers) and (set(numbers) != {0, 1} or self.has_floats)
        # A symbol that each example has once may be a start or a goal.
        self.marks = [value for value in self.others if all(sample.count(value) == 1 for sample in samples)]
        self.ground = [value for value in self.values if value not in self.marks]

    def make(self, draw: Draw, count: int) -> List[Any]:
        if self.marks and self.ground and count >= len(self.marks) and draw.chance(0.5):
            cells = [draw.one_of(self.ground) for _ in range(count)]
            places = list(range(count))
            for mark in self.marks:
                cells[places.pop(draw.random.randrange(len(places)))] = mark
        elif draw.style == "distinct" and self.are_numbers and not self.others:
            cells = [number + 0.5 if self.has_floats else number for number in range(1, count + 1)]
        else:
            palette = self.palette(draw)
            cells = [draw.one_of(palette) for _ in range(count)]
        draw.seen += cells
        return cells

    def palette(self, draw: Draw) -> List[Any]:
        palette = unique(self.values)
        if self.are_numbers and self.thresholds and draw.style in ("any", "few") and draw.chance(0.6):
            return self.thresholds + palette
        if draw.style in ("examples", "distinct"):
            return self.values
        if self.are_numbers:
            whole = {"digits": range(10), "negative": range(-9, 0)}.get(draw.style, range(-3, 13))
            palette = [number / 2 if self.has_floats else number for number in whole] + self.others * 4
        if draw.style == "sparse":
            return [max(self.values, key=self.values.count)] * 3 * len(palette) + palette
        if draw.style in ("few", "same"):
            return [draw.one_of(palette) for _ in range(3 if draw.style == "few" else 1)]
        return palette


class Inputs:
    """Makes the arguments of one function."""

    def __init__(self, examples: List[Arguments], reach: int, constants: List[Any]) -> None:
        self.examples = examples
        # A number in the solution may be where its behaviour changes, so the inputs come up to it from both sides.
        self.thresholds = [number + step for number in constants if not isinstance(number, str) for step in (-1, 0, 1)]
        self.words = [word for word in constants if isinstance(word, str)]
        self.reach = reach  # the longest side of a grid
        values = [value for arguments in examples for value in arguments]
        self.words += [value for value in values if isinstance(value, str)]
        self.has_grid = any(is_grid(value) for value in values)
        self.has_container = any(isinstance(value, CONTAINERS) for value in values)
        self.columns = [list(samples) for samples in zip(*examples)]
        self.makers = [self.maker(samples) for samples in self.columns]

    def maker(self, samples: List[Any]) -> Maker:
        by_type: Dict[type, List[Any]] = {}
        for sample in samples:
            by_type.setdefault(type(sample), []).append(sample)
        kinds: Dict[type, Callable[[List[Any]], Maker]] = {
            list: self.lists, tuple: self.tuples, set: self.sets, dict: self.dicts, int: self.wholes, str: self.texts,
            float: self.floats,
            bool: lambda _: lambda draw: draw.chance(0.5),
            type(None): lambda _: lambda _: None,
        }
        makers = [kinds[kind](alike) for kind, alike in by_type.items()]
        return lambda draw: draw.one_of(makers)(draw)

    def lists(self, samples: List[Any]) -> Maker:
        filled = [sample for sample in samples if sample]
        make = self.grids(filled) if filled and all(map(is_grid, filled)) else self.rows(filled)
        if len(filled) == len(samples):  # the statement may leave an empty one open
            return make
        return lambda draw: [] if draw.chance(0.05) else make(draw)

    def grids(self, samples: List[Any]) -> Maker:
        fill = self.filler([[cell for row in sample for cell in row] for sample in samples])
        is_jagged = any(len({len(row) for row in sample}) > 1 for sample in samples)
        are_strings = is_picture(samples[0])

        def make(draw: Draw) -> Any:
            lengths = [draw.between(1, draw.columns) if is_jagged and draw.chance(0.3) else draw.columns
                       for _ in range(draw.rows)]
            cells = iter(fill(draw, sum(lengths)))
            rows = [list(itertools.islice(cells, length)) for length in lengths]
            draw.longest = max(draw.longest, draw.rows, draw.columns)
            return ["".join(row) if are_strings else row for row in (rows if is_jagged else patterned(draw, rows))]

        return make

    def rows(self, samples: List[Any]) -> Maker:
        fill = self.filler(samples)

        def make(draw: Draw) -> Any:
            length = draw.one_of([draw.columns, draw.rows]) if self.has_grid else min(draw.rows * draw.columns, 12)
            draw.longest = max(draw.longest, length)
            items = fill(draw, length)
            if draw.chance(0.25) and len({type(item) for item in items}) == 1 and type(items[0]) in (int, float, str):
                return sorted(items)
            return patterned(draw, [items])[0]

        return make

    def filler(self, samples: List[List[Any]]) -> Callable[[Draw, int], List[Any]]:
        items = [item for sample in samples for item in sample]
        if not any(isinstance(item, CONTAINERS) for item in items):
            return Cells(samples, self.thresholds_like(items)).make
        make = self.maker(items)
        return lambda draw, count: [make(draw) for _ in range(count)]

    def thresholds_like(self, samples: List[Any]) -> List[Any]:
        """Leaves out those that are far beyond the examples, which are more likely a factor or a limit."""
        numbers = [abs(sample) for sample in samples if type(sample) in (int, float)]
        takes_floats = any(type(sample) is float for sample in samples)
        return [number for number in self.thresholds
                if number <= max(10 * max(numbers, default=0), 30) and (takes_floats or type(number) is int)]

    def tuples(self, samples: List[Any]) -> Maker:
        if len({len(sample) for sample in samples}) > 1:
            make = self.lists([list(sample) for sample in samples])
            return lambda draw: tuple(make(draw))
        makers = [self.maker(list(alike)) for alike in zip(*samples)]
        return lambda draw: tuple(make(draw) for make in makers)

    def sets(self, samples: List[Any]) -> Maker:
        make = self.lists([members(sample) for sample in samples])
        return lambda draw: set(make(draw))

    def dicts(self, samples: List[Any]) -> Maker:
        keys = self.lists([list(sample) for sample in samples])
        if len(samples) > 1 and all(list(sample) == list(samples[0]) for sample in samples):  # a record
            fields = {key: self.maker([sample[key] for sample in samples]) for key in samples[0]}
            return lambda draw: {key: make(draw) for key, make in fields.items()}
        fill = self.filler([list(sample.values()) for sample in samples])

        def make(draw: Draw) -> Any:
            chosen = keys(draw)
            return dict(zip(chosen, fill(draw, len(chosen))))

        return make

    def floats(self, samples: List[Any]) -> Maker:
        special = samples + [float(number) for number in self.thresholds_like(samples)]
        largest = int(max(2 * self.reach, min(max(samples), 1e9) * self.reach / 4))
        return lambda draw: draw.one_of(special) if draw.chance(0.3) else draw.between(-6, 4 * largest) / 4

    def wholes(self, samples: List[Any]) -> Maker:
        largest = max(3 * self.reach, max(samples) * self.reach // 4)
        thresholds = self.thresholds_like([max(samples)])

        def make(draw: Draw) -> Any:
            draw.wholes += 1
            if draw.indices:
                return draw.indices.pop(0)
            seen = [value for value in draw.seen if type(value) is int]
            if seen and draw.chance(0.2):
                return draw.one_of(seen)
            if self.has_container and draw.chance(0.7):
                return draw.between(-1, draw.longest or max(draw.rows, draw.columns))
            if draw.chance(0.15):
                return draw.one_of(samples)
            if thresholds and draw.chance(0.5):
                threshold = draw.one_of(thresholds)
                return threshold * draw.between(1, max(largest // threshold, 1)) if draw.chance(0.4) else threshold
            return draw.between(min(-1, 2 * min(samples)), draw.one_of([3 * self.reach, largest]))

        return make

    def texts(self, samples: List[Any]) -> Maker:
        letters = "".join(samples + [word for word in self.words if word not in samples])
        if letters != letters.lower() and letters != letters.upper():
            letters += letters.swapcase()
        are_letters = all(len(sample) == 1 for sample in samples)

        def like_a_cell(draw: Draw) -> Any:
            """Beside a list, a string is one of its values, or an option that only the examples know."""
            seen = [value for value in draw.seen if isinstance(value, str)]
            is_cell = any(sample in seen or len(sample) == 1 for sample in samples)
            return draw.one_of(seen) if seen and is_cell and draw.chance(0.7) else draw.one_of(samples)

        def like_a_word(draw: Draw) -> Any:
            if not letters or draw.chance(0.25):
                return draw.one_of(samples + [word for word in self.words if (len(word) == 1) == are_letters])
            if are_letters:
                return draw.one_of([value for value in draw.seen if isinstance(value, str)] + samples)
            text = patterned(draw, [[draw.one_of(letters) for _ in range(min(draw.rows * draw.columns, 16))]])[0]
            draw.longest = max(draw.longest, len(text))
            draw.seen += text
            return "".join(text)

        return like_a_cell if self.has_container else like_a_word

    def make(self, draw: Draw) -> Arguments:
        arguments: Arguments = []
        for samples, make in zip(self.columns, self.makers):
            twins = [made for made, other in zip(arguments, self.columns) if are_alike(samples[0], other[0])]
            if twins and draw.chance(0.25):
                arguments.append(altered(draw, twins[0]) if draw.chance(0.6) else copy.deepcopy(twins[0]))
                continue
            if twins and draw.chance(0.3):
                draw.rows, draw.columns = draw.one_of([draw.columns, draw.rows]), draw.between(1, 4)
            arguments.append(make(draw))
        return arguments

    def systematic(self, random: Random) -> Iterator[Arguments]:
        """Yields every small shape, with every index and one beyond each end."""
        probe = Draw(random, (2, 2), "any")
        self.make(probe)
        wholes, styles = min(probe.wholes, 2), itertools.cycle(STYLES)
        for shape in SHAPES:
            is_tiny = shape[0] * shape[1] <= 2  # where a mistake is easiest to see
            for style in STYLES if is_tiny else STYLES[:4 if wholes == 0 else 1]:
                yield self.make(Draw(random, shape, style))
        for shape in SMALL_SHAPES if wholes else []:
            beyond = max(shape) if self.has_grid else min(shape[0] * shape[1], 12 // wholes**2)
            for indices in itertools.product(range(-1, beyond + 1), repeat=wholes):
                yield self.make(Draw(random, shape, next(styles), indices))

    def near(self, random: Random, arguments: Arguments) -> Arguments:
        draw = Draw(random, (1, 1), "any")
        if draw.chance(0.3):
            return [with_rows_exchanged(draw, value) for value in arguments]
        return [altered(draw, value) for value in arguments]

    def at_random(self, random: Random) -> Arguments:
        side = random.randrange(1, self.reach + 1)
        draw = Draw(random, (side, side), STYLES[random.randrange(len(STYLES))])
        example = draw.one_of(self.examples)
        grids = [value for value in example if is_grid(value)]
        if draw.chance(0.2):
            return [altered(draw, value) if draw.chance(0.7) else make(draw) for value, make in zip(example, self.makers)]
        if grids and grids[0][0] and draw.chance(0.15):
            draw.rows, draw.columns = len(grids[0]), len(grids[0][0])
        elif draw.chance(0.75):
            draw.columns = draw.between(1, self.reach)
        return self.make(draw)


def are_alike(a: Any, b: Any) -> bool:
    return isinstance(a, list) and isinstance(b, list) and is_grid(a) == is_grid(b)


def patterned(draw: Draw, rows: List[List[Any]]) -> List[List[Any]]:
    """Now and then makes a grid symmetric, which chance alone would hardly ever do."""
    if draw.style == "distinct" or not draw.chance(0.15):
        return rows
    width = len(rows[0])
    if width == len(rows) and draw.chance(0.6):
        return [[rows[min(y, x)][max(y, x)] for x in range(width)] for y in range(width)]
    return [[row[min(x, width - 1 - x)] for x in range(width)] for row in rows]


def altered(draw: Draw, value: Any) -> Any:
    """Returns a copy of a list in which one value has taken the place of another, or the two have changed places."""
    value = copy.deepcopy(value)
    if not isinstance(value, list):
        return value
    rows = value if all(isinstance(row, list) for row in value) else [value]
    places = [(row, x) for row in rows for x in range(len(row))]
    if places:
        (row, x), (other, other_x) = draw.one_of(places), draw.one_of(places)
        old, row[x] = row[x], copy.deepcopy(other[other_x])
        if draw.chance(0.5):
            other[other_x] = old
    return value


def with_rows_exchanged(draw: Draw, value: Any) -> Any:
    if not isinstance(value, list) or not value:
        return value
    rows, (a, b) = copy.deepcopy(value), (draw.random.randrange(len(value)) for _ in range(2))
    rows[a], rows[b] = rows[b], rows[a]
    return rows
