"""Invents values that are like those of a teacher's examples."""
from __future__ import annotations

import itertools
from typing import Any, Callable, Dict, List, Optional

from .clues import Clues
from .draw import Draw, Maker
from .patterns import patterned, with_a_winding_path
from .shapes import (CONTAINERS, NUMBERS, are_pictures, depth_of, is_grid, is_like, largest_in, leaves, members,
                     numbers_in, types_in, unique)
from .texts import texts_like
from .trees import USUAL_WIDTH, Growth, are_nested_trees, have_any_depth, is_walked_through, nested

LONGEST_LIST = 10
# A right program may try every number up to its argument.
LARGEST_WHOLE = 100_000
RANGES = {"digits": range(10), "negative": range(-9, 0), "positive": range(1, 10)}

Filler = Callable[[Draw, int], List[Any]]


def symbols_of(values: List[Any]) -> Optional[List[int]]:
    """Returns the whole numbers that stand for a few states, as 0 and 1 do, or as the faces of a die do."""
    numbers = numbers_in(values)
    if not numbers or float in map(type, numbers):
        return None
    seen = set(numbers)
    span = range(min(seen), max(seen) + 1)
    if seen == {0, 1} or len(numbers) > 3 and seen <= {0, 1}:
        return [0, 1]
    is_code = 0 in seen and max(seen) <= 2 and len(numbers) >= 6 or len(numbers) >= 24
    return list(span) if is_code and max(seen) - min(seen) < min(len(seen) + 2, 10) else None


class Cells:
    """The values that the examples have inside their lists."""

    def __init__(self, samples: List[List[Any]], thresholds: List[Any]) -> None:
        self.values = [value for sample in samples for value in sample] or [1, 2, 3]
        self.numbers = numbers_in(self.values)
        self.others = unique(value for value in self.values if type(value) not in NUMBERS)
        if bool in map(type, self.others):
            self.others = unique(self.others + [True, False])
        self.symbols = symbols_of(self.values)
        self.thresholds = thresholds
        self.has_floats = float in map(type, self.numbers)
        self.commonest = max(self.values, key=self.values.count)
        # A symbol that each example has once may be a start or a goal.
        self.marks = [value for value in self.others if all(sample.count(value) == 1 for sample in samples)]
        self.ground = [value for value in self.values if value not in self.marks]

    def make(self, draw: Draw, count: int) -> List[Any]:
        if self.marks and self.ground and count >= len(self.marks) and draw.chance(0.5):
            return draw.shuffled(self.marks + [draw.one_of(self.ground) for _ in range(count - len(self.marks))])
        if draw.style == "distinct" and self.numbers and not self.symbols and not self.others:
            cells = [number + 0.5 if self.has_floats else number for number in range(1, count + 1)]
            return cells if draw.chance(0.3) else draw.shuffled(cells)
        palette = self.palette(draw)
        return [draw.one_of(palette) for _ in range(count)]

    def palette(self, draw: Draw) -> List[Any]:
        if draw.style in ("examples", "distinct"):
            return self.values
        palette = self.fresh_numbers(draw) + self.others * (4 if self.numbers and not self.symbols else 1)
        if draw.style == "sparse":
            return [self.commonest if draw.chance(0.6) else draw.one_of(palette)] * 3 * len(palette) + palette
        if draw.style in ("few", "same"):
            return [draw.one_of(palette) for _ in range(3 if draw.style == "few" else 1)]
        return palette

    def fresh_numbers(self, draw: Draw) -> List[Any]:
        if self.symbols or not self.numbers:
            return self.symbols or []
        if self.thresholds and draw.style in ("any", "few") and draw.chance(0.5):
            return self.thresholds + unique(self.numbers)
        if self.has_floats and draw.style == "positive" and draw.chance(0.4):  # where rounding goes wrong
            return [draw.between(0, 9) + fraction for fraction in (0.004, 0.496, 0.504, 0.996)]
        largest = int(min(largest_in(self.numbers), LARGEST_WHOLE))
        wholes = list(RANGES.get(draw.style, range(-3, 13)))
        if draw.style != "negative" and draw.chance(0.4 if largest > 12 else 0.06):
            largest = max(largest, draw.one_of([12, 120, 300]))
            if self.has_floats:
                return [draw.between(1, 1000 * largest) / 1000 for _ in range(12)]
            wholes = [draw.between(1, largest) for _ in range(12)]
        return [number / 2 if self.has_floats else number for number in wholes]


class Inventor:
    """Gives a maker of values for the samples of one parameter."""

    def __init__(self, clues: Clues, beside: List[Any]) -> None:
        """Is told of all the arguments of one example."""
        self.clues = clues
        self.has_grid = any(is_grid(value) or are_pictures([value]) for value in beside)
        self.has_sequence = any(isinstance(value, (*CONTAINERS, str)) for value in beside)

    def maker(self, samples: List[Any]) -> Maker:
        by_type: Dict[type, List[Any]] = {}
        for sample in samples:
            by_type.setdefault(type(sample), []).append(sample)
        kinds: Dict[type, Callable[[List[Any]], Maker]] = {
            list: self.lists,
            tuple: self.tuples,
            set: self.sets,
            dict: self.dicts,
            int: self.wholes,
            float: self.floats,
            str: self.texts,
            bool: lambda _: lambda draw: draw.chance(0.5),
            type(None): lambda _: lambda _: None,
        }
        makers = [kinds[kind](alike) for kind, alike in by_type.items()]
        return lambda draw: draw.one_of(makers)(draw)

    def lists(self, samples: List[Any]) -> Maker:
        filled = [sample for sample in samples if sample]
        rows = [row for sample in filled for row in sample]
        if not filled:
            return lambda _: []
        if are_nested_trees(samples, self.clues):
            return self.nested_trees(samples)
        if have_any_depth(samples, self.clues):
            return trees(samples, is_walked_through(samples, self.clues))
        if all(map(is_grid, filled)) and not are_records(rows) or are_pictures(filled):
            make = self.grids(filled)
        elif are_records(filled):
            make = self.records(filled, list)
        else:
            make = self.rows(filled)
        return lambda draw: [] if draw.chance(0.03) else make(draw)

    def nested_trees(self, samples: List[Any]) -> Maker:
        labels, growth = self.rows(list(map(leaves, samples))), Growth(2 if self.clues.says("binary") else USUAL_WIDTH)
        return lambda draw: nested(growth.tree_of(labels(draw)))

    def grids(self, samples: List[Any]) -> Maker:
        cells = [[cell for row in sample for cell in row] for sample in samples]
        fill = Cells(cells, self.thresholds(cells, are_items=True)).make
        is_jagged = any(len(set(map(len, sample))) > 1 for sample in samples)
        are_strings = are_pictures(samples)
        states = unique(cell for sample in cells for cell in sample if sample.count(cell) > 1)

        def make(draw: Draw) -> Any:
            lengths = [draw.between(1, draw.columns) if is_jagged and draw.chance(0.3) else draw.columns
                       for _ in range(draw.rows)]
            cells = iter(fill(draw, sum(lengths)))
            rows = [list(itertools.islice(cells, length)) for length in lengths]
            draw.longest = max(draw.longest, draw.rows, draw.columns)
            if not is_jagged:
                could_be_a_maze = 2 <= len(states) <= 3 and min(draw.rows, draw.columns) >= 3
                is_maze = could_be_a_maze and draw.chance(0.3)
                rows = with_a_winding_path(draw, rows, *draw.shuffled(states)[:2]) if is_maze else patterned(draw, rows)
            return ["".join(row) if are_strings else row for row in rows]

        return make

    def rows(self, samples: List[Any]) -> Maker:
        fill = self.filler(samples)
        is_nested = any(isinstance(item, CONTAINERS) for sample in samples for item in sample)

        def make(draw: Draw) -> Any:
            length = min(draw.rows * draw.columns, LONGEST_LIST)
            if self.has_grid or is_nested:
                length = draw.one_of([draw.columns, draw.rows])
            elif draw.chance(0.15):
                length = len(draw.one_of(samples))
            items = fill(draw, length)
            draw.longest = max(draw.longest, length)
            if draw.chance(0.2) and len(set(map(type, items))) == 1 and type(items[0]) in (int, float, str):
                return sorted(items, reverse=draw.chance(0.3))
            return patterned(draw, [items])[0]

        return make

    def filler(self, samples: List[List[Any]]) -> Filler:
        items = [item for sample in samples for item in sample]
        if not any(isinstance(item, CONTAINERS) for item in items) and types_in(items) != {str}:
            return Cells(samples, self.thresholds(items, are_items=True)).make
        make = self.maker(items)

        def fill(draw: Draw, count: int) -> List[Any]:
            palette = items if draw.style == "examples" else [make(smaller(draw)) for _ in range(count)]
            if draw.style in ("few", "same", "sparse"):
                palette = palette[:1 if draw.style == "same" else 3]
            elif draw.style != "examples":
                return palette
            return [draw.one_of(palette) for _ in range(count)]

        return fill

    def thresholds(self, samples: List[Any], are_items: bool = False) -> List[Any]:
        """A number in the solution may be where its behaviour changes, so the inputs come up to it from both sides.

        One that is far beyond the examples is more likely a factor or a limit, unless items are compared with it.
        """
        numbers = numbers_in(samples)
        furthest = max(10 * self.clues.largest_like(numbers), 30)
        kinds = NUMBERS if float in map(type, numbers) else (int,)
        near = [number for number in self.clues.numbers
                if type(number) in kinds and (number <= furthest or are_items and number in self.clues.bounds)]
        return [(number + step) * (1.0 if kinds is NUMBERS else 1) for number in near for step in (-1, 0, 1)]

    def records(self, samples: List[Any], kind: type) -> Maker:
        makers = [self.maker(list(field)) for field in zip(*samples)]
        return lambda draw: kind(make(draw) for make in makers)

    def tuples(self, samples: List[Any]) -> Maker:
        if len(set(map(len, samples))) == 1 and (len(samples[0]) <= 3 or are_records(samples)):
            return self.records(samples, tuple)
        make = self.lists([list(sample) for sample in samples])
        return lambda draw: tuple(make(draw))

    def sets(self, samples: List[Any]) -> Maker:
        if not any(samples):
            return lambda _: set()
        make = self.rows([members(sample) for sample in samples if sample])
        return lambda draw: set(make(draw))

    def dicts(self, samples: List[Any]) -> Maker:
        filled = [sample for sample in samples if sample]
        if not filled:
            return lambda _: {}
        fields = list(filled[0])
        are_fields = len(types_in(list(filled[0].values()))) > 1 or not self.clues.strings.isdisjoint(fields)
        if (are_fields or len(unique(filled)) > 2) and all(list(sample) == fields for sample in filled):
            makers = {field: self.maker([sample[field] for sample in filled]) for field in fields}
            return lambda draw: {field: make(draw) for field, make in makers.items()}
        if all(map(is_graph, filled)):
            return graphs(filled)
        keys = self.rows([list(sample) for sample in filled])
        fill = self.filler([list(sample.values()) for sample in filled])

        def make(draw: Draw) -> Any:
            chosen = keys(draw)
            return {} if draw.chance(0.03) else dict(zip(chosen, fill(draw, len(chosen))))

        return make

    def texts(self, samples: List[Any]) -> Maker:
        make = texts_like(samples, self.clues).make
        return lambda draw: "" if draw.chance(0.02) else make(draw)

    def floats(self, samples: List[Any]) -> Maker:
        special = samples + self.thresholds(samples)
        largest = largest_in(samples)

        def make(draw: Draw) -> Any:
            if draw.chance(0.25):
                return draw.one_of(special)
            if largest <= 1:
                return draw.between(-4, 20) / 20
            return draw.between(-12, 4 * int(draw.one_of([10, min(1.5 * largest, LARGEST_WHOLE)]))) / 4

        return make

    def wholes(self, samples: List[Any]) -> Maker:
        largest = min(max(self.clues.largest_like(samples), 20), 10**15)
        thresholds = self.thresholds(samples)

        def make(draw: Draw) -> Any:
            draw.wholes += 1
            if draw.indices:
                return draw.indices.pop(0)
            if self.has_sequence and draw.chance(0.6):
                return draw.between(-1, (draw.longest or max(draw.rows, draw.columns)) + 1)
            if draw.chance(0.1):
                return draw.one_of(samples)
            if thresholds and draw.chance(0.4):
                threshold = draw.one_of(thresholds)
                return threshold * draw.between(1, max(largest // threshold, 1)) if draw.chance(0.4) else threshold
            number = draw.between(0, draw.one_of([10, 20, 20, 150, 2100, min(largest, LARGEST_WHOLE), largest, largest]))
            return -number if draw.chance(0.3 if min(samples) < 0 else 0.08) else number

        return make


def smaller(draw: Draw) -> Draw:
    """Is for an item of a list, which has a size of its own."""
    item = Draw(draw.random, (draw.between(1, 2), draw.between(1, 3)), draw.style)
    item.longest = max(draw.longest, 6)
    return item


def are_records(rows: List[Any]) -> bool:
    """Tells rows such as ["Ada", 36], in which each place has a type of its own."""
    if len(unique(rows)) < 2 or len(set(map(len, rows))) > 1 or {type(item) for item in rows[0]} <= {*NUMBERS}:
        return False
    types = [[type(item) for item in row] for row in rows]
    return len(set(types[0])) > 1 and all(each == types[0] for each in types)


def trees(samples: List[Any], may_be_deeper: bool) -> Maker:
    """Puts any of the samples' values at any of their depths."""
    values, deepest = leaves(samples), max(map(depth_of, samples)) + may_be_deeper
    fewest = 0 if may_be_deeper or any("[]" in repr(sample)[1:] for sample in samples) else 1

    def make(draw: Draw, depth: int = 1) -> Any:
        count = draw.between(1 if depth == 1 else fewest, draw.columns + may_be_deeper if depth > 1 else draw.rows + 1)
        nesting = draw.one_of([0, 0.35, 0.9]) if depth < deepest else 0
        return [make(draw, depth + 1) if draw.chance(nesting) else draw.one_of(values) for _ in range(count)]

    return make


def is_graph(value: Any) -> bool:
    """Tells a dictionary that gives each node a list of its neighbours."""
    lists = list(value.values())
    are_flat = all(isinstance(each, (list, set)) and is_like(list(each), list(value)) for each in lists)
    return are_flat and any(lists) and set(leaves(lists)) <= value.keys()


def graphs(samples: List[Any]) -> Maker:
    """Keeps to what all the samples have: edges that go both ways, or only from an earlier node to a later one."""
    nodes = list(sorted(samples, key=len)[-1])
    kind = type(next(iter(samples[0].values())))
    edges = [(sample, a, b) for sample in samples for a in sample for b in sample[a]]
    are_mutual = all(a in sample[b] for sample, a, b in edges)
    go_forward = all(list(sample).index(a) < list(sample).index(b) for sample, a, b in edges)

    def make(draw: Draw) -> Any:
        some, share = nodes[:draw.between(2, len(nodes))], draw.one_of([0.2, 0.4, 0.6])
        pairs = itertools.combinations(some, 2) if are_mutual or go_forward else itertools.permutations(some, 2)
        joined = [pair for pair in pairs if draw.chance(share)]
        return {a: kind(b for b in some if (a, b) in joined or are_mutual and (b, a) in joined) for a in some}

    return make
