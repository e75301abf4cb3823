"""Says what shape a piece of plain data has."""
from __future__ import annotations

import marshal
from typing import Any, Callable, FrozenSet, Iterable, List, Optional, Tuple

CONTAINERS = (list, tuple, set, dict)
NUMBERS = (int, float)


def copy_of(value: Any) -> Any:
    """Shares nothing with the value, and no two of its rows are the same list."""
    return marshal.loads(marshal.dumps(value, 2))


def members(container: Any) -> List[Any]:
    if isinstance(container, dict):
        return list(container.items())
    return sorted(container, key=repr) if isinstance(container, set) else list(container)


def leaves(value: Any) -> List[Any]:
    if not isinstance(value, CONTAINERS):
        return [value]
    found = []
    for item in members(value):
        if isinstance(item, CONTAINERS):
            found += leaves(item)
        else:
            found.append(item)
    return found


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """Returns the value with each of its leaves changed."""
    if isinstance(value, dict):
        return {mapped(key, change): mapped(each, change) for key, each in value.items()}
    return type(value)(mapped(item, change) for item in value) if type(value) in CONTAINERS else change(value)


def numbers_in(value: Any) -> List[Any]:
    return [leaf for leaf in leaves(value) if type(leaf) in NUMBERS]


def largest_in(value: Any) -> Any:
    """Returns the size of the number that is furthest from 0."""
    return max((abs(number) for number in numbers_in(value)), default=0)


def texts_in(value: Any) -> List[str]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, str)]


def unique(values: Iterable[Any]) -> List[Any]:
    return list({repr(value): value for value in values}.values())


def types_in(value: Any) -> FrozenSet[type]:
    return frozenset(map(type, leaves(value)))


def depth_of(value: Any) -> int:
    return 1 + max(map(depth_of, members(value)), default=0) if isinstance(value, CONTAINERS) else 0


def is_like(value: Any, model: Any) -> bool:
    """Tells whether a value has the type of another, and nothing in it of a type that the other lacks."""
    types = types_in(value)
    return type(value) is type(model) and types <= types_in(model) and (not types or depth_of(value) == depth_of(model))


def is_row(value: Any) -> bool:
    return isinstance(value, (list, tuple)) and not any(isinstance(item, CONTAINERS) for item in value)


def is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) and is_row(row) for row in value)


def are_trees(samples: List[Any]) -> bool:
    """Tells lists that are nested to any depth, such as [1, [2, [3]], 4], and in which no place has a meaning of its own."""
    lists = [sample for sample in samples if isinstance(sample, list)]
    is_mixed = any(not is_row(sample) and not all(isinstance(item, list) for item in sample) for sample in lists)
    are_plain = not set(repr(lists)) & set("({") and not (numbers_in(lists) and texts_in(lists))
    return is_mixed and are_plain and len(set(map(depth_of, lists))) > 1 and len(set(map(len, lists))) > 1


def is_picture(value: Any) -> bool:
    """Tells a list of strings of one length, such as ["#.#", "..."]."""
    return isinstance(value, list) and all(isinstance(row, str) for row in value) and len(set(map(len, value))) == 1


def are_pictures(samples: List[Any]) -> bool:
    filled = [sample for sample in samples if sample]
    return all(map(is_picture, filled)) and any(len(sample) > 1 and len(sample[0]) > 1 for sample in filled)


def dimensions(value: Any) -> Optional[Tuple[int, int]]:
    """Returns the rows and columns of a grid or a picture."""
    return (len(value), len(value[0])) if is_grid(value) or is_picture(value) else None


def transposed(rows: Any) -> List[List[Any]]:
    return [list(column) for column in zip(*rows)]


def size_of(values: List[Any]) -> Tuple[int, int, float]:
    """Puts fewer values first, and then plainer ones."""
    numbers = numbers_in(values)
    count = sum(max(len(leaf), 1) if isinstance(leaf, str) else 1 for leaf in leaves(values))
    return count, sum(number < 0 for number in numbers), sum(min(abs(number), 1e9) for number in numbers)


def is_distinct(items: Any) -> bool:
    return len(set(items)) == len(items)
