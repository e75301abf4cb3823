"""Finds what is true of the arguments of every example, and may be a condition of the exercise.

A firm habit is kept by every invented input. Any other may be a coincidence, and is kept only if the statement
speaks of it, or if the solution tends to crash without it.
"""
from __future__ import annotations

import itertools
import operator
import re
from functools import reduce
from typing import Any, Callable, Dict, Iterator, List, Tuple

from .clues import DISTINCT, Clues
from .habit import Habit, Named
from .inputs import is_graph, symbols_of
from .record_habits import of_records, rankings
from .shapes import (CONTAINERS, NUMBERS, are_pictures, dimensions, is_distinct, is_grid, is_row, largest_in, leaves,
                     numbers_in, size_of, texts_in, transposed, unique)
from .text_habits import of_text
from .trees import are_nested_trees, is_a_nested_tree

SEQUENCES = (list, tuple, str)
AMOUNTS = r"price|cost|weight|coin|height|length|amount|count|size|score|mark|grade|age|digit|time|house|money|jump|step"
NOT_NEGATIVE = r"non-?\s?negative|not negative|never negative|positive|natural|>=? ?0|money"
HAS_NEGATIVES = r"\b(the|of|and|or|some) negative (integers|numbers|values)"
POSITIVE = r"positive|natural|at least (1|one)|>= ?1\b|≥ ?1\b|> ?0|(greater|more) than (0|zero)"
NOT_EMPTY = r"non-?\s?empty|n.t (be )?empty|never empty|at least|or more\b"
ALLOWS_ZERO = r"zero|\b0\b|negative"
HAS_EMPTY_INPUT = (r"(?<!non-)(?<!non)(?<!not )(?<!never )(?<!return an )(?<!returns an )(?<!or an )\bempty "
                   r"(list|string|text|input|array)|(is|be|are) empty")
COUNTS_FROM_ONE = r"(from|at) 1\b|1-based|\b[nk]-?th\b"
SORTED = r"sorted|[ad]e?scending|[id][ne]creasing|(are|is) in order|bin(ary)?.search"
CONSECUTIVE = r"consecutive (integers|numbers)|missing|from [01] to n\b"
UPPER_LIMIT = r"up to|at most|(no|not|never) (more|greater|larger) than|exceed"
# These are for the names of parameters.
MAXIMUM = r"max|limit|capacity"
LOW_END, HIGH_END = r"lo$|low|start|left|begin|first|min", r"hi$|high|end|right|stop|last$|max$|maximum"
LENGTH, WIDTH = r"n$|size|length|(n_?|num_)?rows|height", r"(n_?|num_)?col(umn)?s|width"
IDS = r"(^|_)ids$|_order$"
INDEX = r"index|idx|^pos|^(row|col|column)$"


def habits_of(examples: List[Named], clues: Clues, judges_form: bool) -> List[Habit]:
    """A function that judges the form of a text, as one that says whether it is a date does, may be given any form."""
    names = dict.fromkeys(name for example in examples for name in example)
    samples = {name: unique(example[name] for example in examples if name in example) for name in names}
    candidates: List[Habit] = []
    for name, values in samples.items():
        candidates += of_any_value(name, values, clues)
        candidates += (within(name, *bounds) for bounds in [*clues.ranges(), clues.bounds_of(name)] if numbers_in(values))
        if any(numbers_in(value) for value in values if type(value) in NUMBERS or type(value) is tuple and len(value) <= 3):
            candidates += of_a_number(name, values, clues)
        if any(isinstance(value, CONTAINERS) and value for value in values):
            candidates += of_a_list(name, values, clues)
        if are_pictures(values) or any(map(is_grid, values)):
            candidates += of_a_grid(name, [value for value in values if dimensions(value)], clues)
        if not are_pictures(values) and any(texts_in(values)):
            candidates += of_text(name, texts_in(values), clues, judges_form)
    for first, second in itertools.permutations(samples, 2):
        candidates += of_a_pair(first, second, samples, clues)
    if clues.says(UPPER_LIMIT):
        candidates += of_several_numbers([name for name in samples if type(samples[name][0]) in NUMBERS])
    return [habit for habit in candidates if all(map(habit.holds, examples))]


def of_several_numbers(names: List[str]) -> Iterator[Habit]:
    """A number that is named as a maximum is no less than the others, or than their product."""
    for limit in (name for name in names if re.search(MAXIMUM, name)):
        others = [name for name in names if name != limit]
        yield Habit((limit, *others), lambda most, *rest: max(rest) <= most, is_stated=True)
        yield Habit((limit, *others), lambda most, *rest: reduce(operator.mul, rest, 1) <= most, is_stated=len(others) == 2)


def within(name: str, low: float, high: float) -> Habit:
    return Habit((name,), lambda value: all(low <= number <= high for number in numbers_in(value)), is_stated=True)


def of_any_value(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    lines = texts_in([sample for sample in samples if is_row(sample) and not are_pictures(samples)])
    most = max(64, *(size_of([sample])[0] + 5 for sample in samples), *(6 * len(line) for line in lines))
    yield Habit((name,), lambda value: len(repr(value)) < 40 or size_of([value])[0] <= most, is_firm=True, is_a_limit=True)
    if not clues.says(HAS_EMPTY_INPUT):
        yield Habit((name,), len, is_firm=True, is_of_size=True, allows_the_evident=not clues.says(NOT_EMPTY))
        yield Habit((name,), lambda value: isinstance(value, dict) or all(map(len, value)), is_firm=True,
                    is_of_size=True)
    if clues.is_recursive and samples in ([0], [[]], [set()], [""]):  # it is where the recursion starts
        yield Habit((name,), lambda value: value == samples[0], is_firm=True, mend=lambda _: samples[0])


def of_a_number(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    largest = max(2100, 2 * clues.largest_like(numbers_in(samples)))
    if any(type(sample) is float for sample in samples):
        yield Habit((name,), lambda value: type(value) is not float or abs(value) <= 1, is_firm=True)
    yield Habit((name,), lambda value: type(value) is not int or abs(value) <= largest or value in samples,
                is_firm=True, is_a_limit=True)
    ceiling = clues.ceiling_above(largest_in(samples))
    yield Habit((name,), lambda value: type(value) is not int or value <= ceiling, is_stated=True)
    if samples in ([0, 1], [1, 0]) and not clues.counts_with(name) and clues.is_only_compared(name):
        yield Habit((name,), lambda value: value in (0, 1), is_firm=True)
    if not clues.tests_sign_of(name):
        yield Habit((name,), lambda value: min(numbers_in(value)) >= 0, is_firm=True)
    is_positive = clues.says(POSITIVE) and not any(low == 0 for low, _ in clues.ranges())
    is_a_count = clues.counts_with(name) and not re.search(f"{INDEX}|{LOW_END}", name) and not clues.says(ALLOWS_ZERO)
    is_allowed = min(numbers_in(samples)) < 0 or clues.bounds_of(name)[0] == 0
    yield Habit((name,), lambda value: value != 0,
                is_stated=not is_allowed and (is_positive or is_a_count or clues.says(COUNTS_FROM_ONE)))


def of_a_list(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    about = (name,)
    if are_nested_trees(samples, clues):
        yield Habit(about, is_a_nested_tree, is_firm=True, words="a tree")
    symbols = symbols_of(samples)
    if symbols:
        yield Habit(about, lambda value: set(numbers_in(value)) <= set(symbols or ()), is_firm=True, is_stated=True)
    if numbers_in(samples):
        are_records = any(isinstance(sample, dict) for sample in samples) or bool(texts_in(samples))
        is_amount = are_records or bool(re.search(AMOUNTS, name)) or clues.has_floor_at_zero()
        is_positive = clues.says("positive|natural|coin") or any("coin" in str(each) for each in clues.names)
        is_amount = (is_amount or is_positive or clues.says(NOT_NEGATIVE)) and not clues.says(HAS_NEGATIVES)
        yield Habit(about, lambda value: min(numbers_in(value)) >= 0, is_stated=is_amount)
        yield Habit(about, lambda value: 0 not in numbers_in(value), is_stated=is_positive and min(numbers_in(samples)) > 0)
    filled = [sample for sample in samples if isinstance(sample, CONTAINERS) and sample]
    yield from of_records(name, filled, clues)
    if any(map(is_row, filled)):
        yield from of_a_row(name, filled, clues)
    elif texts_in(filled) and clues.says(r"\bonce\b|unique|distinct"):
        yield Habit(about, lambda value: is_distinct(texts_in(value)), is_stated=True, words="without repeats")
    rows = [row for sample in filled for row in sample if is_row(row)]
    if len(rows) > 1 and all(len(row) == 2 for row in rows):
        are_spans = clues.says(r"interval|\brange|\bspan|meeting|start.*end")
        yield Habit(about, lambda value: all(a <= b for a, b in value), is_stated=are_spans, words="pairs in order")
        yield Habit(about, lambda value: all(a != b for a, b in value), is_stated=are_spans or clues.says("edge"))
    if all(isinstance(sample, dict) for sample in filled):
        yield Habit(about, lambda value: is_graph(value) or not any(value.values()), is_firm=True)


def of_a_row(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    about, length = (name,), len(samples[0])
    if any(len(sample) > 1 for sample in samples):
        is_said = clues.says(SORTED) or "sorted" in name
        # A teacher writes [1, 2, 3] without a thought, but [2, 3, 7] for a reason.
        chosen = [row for row in samples if len(set(steps_in(numbers_in(row)))) > 1]
        yield Habit(about, is_sorted, is_stated=is_said, is_suggested=len(chosen) > 1, words="in order",
                    mend=lambda value: type(value)(sorted(value)))
        yield Habit(about, lambda value: is_sorted(value) and is_distinct(value), is_suggested=len(chosen) > 1,
                    words="each larger than the one before", mend=lambda value: type(value)(sorted(set(value))))
        yield Habit(about, lambda value: is_sorted(value[::-1]), is_stated=clues.says("descending|decreasing"),
                    is_suggested=sum(len(set(map(repr, row))) > 2 for row in samples) > 2,
                    words="in falling order", mend=lambda value: type(value)(sorted(value, reverse=True)))
        yield Habit(about, is_distinct, words="without repeats", is_stated=clues.says(DISTINCT))
        yield Habit(about, lambda value: is_distinct(value) or len(value) == 2 and clues.says(r"two numbers|pair"),
                    words="without repeats", is_stated=finds_a_place(clues))
    if re.search(IDS, name):
        yield Habit(about, is_distinct, words="without repeats", is_stated=True)
    if clues.has_untold_least_length():
        yield Habit(about, lambda value: len(value) >= min(map(len, samples)), is_firm=True, is_of_size=True)
    is_fixed = len(samples) > 1 and (clues.names_number(length) or length in clues.numbers)
    yield Habit(about, lambda value: len(value) == length, is_firm=len(samples) > 3, is_stated=is_fixed)
    yield from of_lengths(name, samples, clues)
    if all(map(is_row, samples)) and len(samples) > 2 and len(unique(leaves(samples))) > 9:
        places = range(1, min(map(len, samples))) if len(unique(sample[0] for sample in samples)) > 1 else []
        yield from (fixed_item(name, place, samples[0][place]) for place in places)
    if all(type(item) is int for sample in samples for item in sample) and clues.says(CONSECUTIVE):
        yield from (consecutive(name, gaps) for gaps in (0, 1))


def of_lengths(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    yield Habit((name,), lambda value: len(value) % 2 == 1, is_stated=clues.says(r"odd (number of|length)"),
                words="of odd length")
    yield Habit((name,), lambda value: len(value) % 2 == 0, is_stated=clues.says(r"(an|of) even (number of|length)"),
                words="of even length")
    # Each length is then a form of its own, and a form with one item is a special case.
    lengths = clues.listed_numbers()
    yield Habit((name,), lambda value: len(value) in lengths and (len(value) > 1 or value in samples),
                is_stated=len(set(map(len, samples))) > 1)


def fixed_item(name: str, place: int, item: Any) -> Habit:
    """Is for an item that every example has in one place, while those around it vary."""
    def mend(row: Any) -> Any:
        others = [each for each in row if each != item]
        return type(row)([*others[:place], item, *others[place:]])

    return Habit((name,), lambda row: item in row[place:place + 1] and row.count(item) == 1, is_firm=True, mend=mend,
                 words=f"with {item!r} at index {place}")


def consecutive(name: str, gaps: int) -> Habit:
    def holds(row: Any) -> bool:
        return not row or is_distinct(row) and max(row) - min(row) + 1 == len(row) + gaps

    def mend(row: Any) -> Any:
        places, gap = sorted(range(len(row)), key=row.__getitem__), sum(row) % max(len(row) - 1, 1)
        return [min(row) + rank + gaps * (rank > gap) for rank in map(places.index, range(len(row)))]

    return Habit((name,), holds, is_stated=True, words="consecutive" + " but for one" * gaps, mend=mend)


def of_a_grid(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    about, (rows, columns) = (name,), dimensions(samples[0]) or (0, 0)
    yield Habit(about, lambda grid: len(set(map(len, grid))) <= 1, is_firm=True)
    yield Habit(about, lambda grid: all(len(row) == y + 1 for y, row in enumerate(grid)), is_firm=len(samples[0]) > 1)
    is_square = clues.says(r"square (matrix|grid|board|array)|(a|is|latin) square|magic|\b(\w) ?(x|×|\*|by) ?\3\b|adjacency")
    yield Habit(about, lambda grid: len(grid) == len(grid[0]), is_stated=is_square, words="square")
    is_sized = clues.says(rf"\b{rows} ?(x|×|\*|by) ?{columns}\b|sudoku|tic.?tac|noughts")
    yield Habit(about, lambda grid: dimensions(grid) in (None, (rows, columns)),
                is_firm=len(samples) > 4, is_stated=is_sized, is_of_size=True)
    are_pairs = columns == 2 and clues.says(r"pair|interval|edge|point|coordinate")
    yield Habit(about, lambda grid: len(grid[0]) == columns, is_stated=are_pairs)
    odd = [sample for sample in samples if not is_undirected(sample)]  # one of several may be a slip
    yield Habit(about, lambda grid: is_undirected(grid) or len(samples) > 2 * len(odd) and grid in odd,
                is_stated=name == "graph" or clues.says("adjacen|graph"), words="symmetric", mend=undirected)
    yield Habit(about, lambda grid: is_distinct(cells_of(grid)), is_stated=finds_a_place(clues), words="without repeats")
    for reverse in False, True:
        yield from of_a_sorted_grid(name, reverse, clues.says(SORTED))
    if min(rows, columns) > 2 and len(set(border_of(samples[0]))) == 1 and len(set(cells_of(samples[0]))) > 1:
        wall = samples[0][0][0]
        yield Habit(about, lambda grid: set(border_of(grid)) == {wall}, is_stated=clues.says("surround|enclos|border"))
    for mark in unique(cell for cell in cells_of(samples[0]) if cell in clues.strings):
        yield marked(name, mark, clues.says(r"\b(start|exit|goal|finish|target|player|robot|king|queen)\b"))


def finds_a_place(clues: Clues) -> bool:
    """Tells a search that may find any one of several equal items."""
    is_a_search = clues.says(SORTED) and clues.says("search") or clues.returns_a_place()
    return is_a_search and not clues.says(r"\bfirst|\blast|\w+most\b|\w+est\b|duplicate|equal")


def of_a_sorted_grid(name: str, reverse: bool, is_stated: bool) -> Iterator[Habit]:
    def in_order(line: Any) -> Any:
        return sorted(line, reverse=reverse)

    def by_rows(grid: Any) -> Any:
        return list(map(in_order, grid))

    def by_columns(grid: Any) -> Any:
        return transposed(by_rows(transposed(grid)))

    def as_one_row(grid: Any) -> Any:
        cells = iter(in_order(cells_of(grid)))
        return [[next(cells) for _ in row] for row in grid]

    def habit(arrange: Callable[[Any], Any]) -> Habit:
        return Habit((name,), lambda grid: arrange(grid) == grid, is_stated=is_stated, words="in order", mend=arrange)

    return map(habit, [by_rows, by_columns, as_one_row])


def marked(name: str, mark: str, is_stated: bool) -> Habit:
    return Habit((name,), lambda grid: cells_of(grid).count(mark) == 1, is_stated=is_stated, words=f"with one {mark!r}")


def of_a_pair(first: str, second: str, samples: Dict[str, List[Any]], clues: Clues) -> Iterator[Habit]:
    about, one, other = (first, second), samples[first][0], samples[second][0]
    if type(one) is int and isinstance(other, SEQUENCES):
        yield from of_a_place(first, second, samples, clues)
    elif type(one) in NUMBERS and type(other) in NUMBERS:
        are_ends = bool(re.match(LOW_END, first) and re.match(HIGH_END, second)) or about in [("k", "n"), ("r", "n")]
        if are_ends or len(samples) == 2:
            yield Habit(about, lambda low, high: low <= high, is_stated=are_ends, words=f"at most {second}")
    elif isinstance(one, SEQUENCES) and type(one) is type(other) and first < second:
        is_said = clues.says(r"(same|equal)[ -](length|size|shape|dimension)") or clues.zips(first, second)
        is_said |= "zip" in clues.names and len(samples[second]) > 1 and not isinstance(one, str)
        yield Habit(about, lambda a, b: len(a) == len(b), is_stated=is_said, words=f"as long as {second}")
        yield Habit(about, lambda a, b: len(a) - len(b) == len(one) - len(other),
                    is_stated=clues.says(r"(minus|plus) (one|1)\b|one (more|less|fewer)"))
        if is_grid(one) and is_grid(other):
            yield Habit(about, lambda a, b: len(a[0]) == len(b[0]), is_stated=is_said)
    if is_grid(one) and is_row(other) and len(other) > 2 and len(one[0]) == len(other):
        yield rankings(first, second)
    if is_grid(one) and is_grid(other):
        yield Habit(about, lambda a, b: len(a[0]) == len(b), is_stated=clues.says("multipl|product"))


def of_a_place(number: str, items: str, samples: Dict[str, List[Any]], clues: Clues) -> Iterator[Habit]:
    """A whole number may be a place in a list, or its length."""
    about, lowest = (number, items), min(0, *numbers_in(samples[number]))
    is_index = bool(re.search(INDEX, number)) or clues.uses_as_index(number)
    is_place = is_index or bool(re.match(f"{LOW_END}|{HIGH_END}", number)) or clues.uses_as_position(number)
    if is_place:
        yield Habit(about, lambda place, value: place <= 2 * longest_side(value) + 3, is_firm=True)
    if is_place and not clues.measures(number):
        yield Habit(about, lambda place, value: lowest <= place <= longest_side(value), is_firm=True)
        yield Habit(about, lambda place, value: place < longest_side(value), is_firm=is_index)
    is_length = len(samples[number]) > 2 or bool(re.match(f"{LENGTH}|{HIGH_END}", number))
    yield measured(about, len, is_length and not re.match(WIDTH, number))
    yield measured(about, lambda value: len(value) - 1, is_length)
    if dimensions(samples[items][0]):
        yield measured(about, lambda grid: len(grid[0]), bool(re.match(f"{WIDTH}|size$|n$", number)))


def measured(about: Tuple[str, str], measure: Callable[[Any], int], is_stated: bool) -> Habit:
    return Habit(about, lambda number, value: number == measure(value), is_stated=is_stated,
                 mend=lambda _, value: measure(value))


def longest_side(value: Any) -> int:
    return max(dimensions(value) or [len(value)])


def steps_in(numbers: List[Any]) -> List[Any]:
    return [later - earlier for earlier, later in zip(numbers, numbers[1:])]


def is_sorted(items: Any) -> bool:
    return list(items) == sorted(items)


def cells_of(grid: Any) -> List[Any]:
    return [cell for row in grid for cell in row]


def border_of(grid: Any) -> List[Any]:
    return leaves([list(grid[0]), list(grid[-1]), [[row[0], row[-1]] for row in grid]])


def undirected(grid: Any) -> Any:
    return [[grid[min(y, x)][max(y, x)] if x != y else 0 for x in range(len(grid))] for y in range(len(grid))]


def is_undirected(grid: Any) -> bool:
    return len(grid) == len(grid[0]) and bool(grid == undirected(grid))
