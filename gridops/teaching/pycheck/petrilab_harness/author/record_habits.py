"""Finds what is true of the examples' tables of records, such as [[1, "Ada", [90, 85]], [2, "Bo", []]]."""
from __future__ import annotations

from typing import Any, Iterator, List, Set

from .clues import Clues
from .habit import Habit
from .shapes import CONTAINERS, NUMBERS, is_distinct, is_row, unique

HAS_IDS = r"\bids?\b|_ids?\b|identif"
BLANK = (None, "")  # may stand in a field of any kind


def of_records(name: str, samples: List[Any], clues: Clues) -> Iterator[Habit]:
    rows = unique(row for sample in samples for row in rows_of(sample))
    if len(rows) > 1 and all(type(row) in (list, tuple) and len(row) == len(rows[0]) for row in rows):
        yield from of_columns(name, rows, clues)
    if rows and all(isinstance(row, dict) and row.keys() == rows[0].keys() for row in rows):
        yield from of_named_fields(name, rows, clues)
    if rows and all(isinstance(each, dict) for each in samples + rows):
        yield from (keyed_by(name, field) for field in rows[0])
    kinds = (str, tuple, int) if clues.says(HAS_IDS) else (str, tuple)
    if any(len(each) > 1 for sample in samples for each in inner_lists(sample, kinds)):
        yield Habit((name,), lambda value: all(map(is_distinct, inner_lists(value, kinds))), is_firm=True)


def rows_of(table: Any) -> List[Any]:
    return list(table.values() if isinstance(table, dict) else table)


def type_of(value: Any) -> object:
    return float if type(value) in NUMBERS else type(value)


def kind_of_field(value: Any) -> object:
    """A text of digits is of another kind than a name."""
    return (str, any(map(str.isalpha, value))) if isinstance(value, str) else type_of(value)


def of_columns(name: str, rows: List[Any], clues: Clues) -> Iterator[Habit]:
    columns: List[Set[object]] = [{kind_of_field(field) for field in column if field not in BLANK} for column in zip(*rows)]
    is_a_board = all(isinstance(field, str) and len(field) <= 1 for row in rows for field in row)
    if is_a_board or any(len(kinds) > 1 for kinds in columns) or len(unique(filter(None, columns))) < 2:
        return
    blanks = [[field for field in column if field in BLANK] for column in zip(*rows)]

    def fits(row: Any) -> bool:
        return isinstance(row, type(rows[0])) and len(row) == len(columns) and all(
            field in blank if field in BLANK else kind_of_field(field) in kinds
            for field, kinds, blank in zip(row, columns, blanks))

    yield Habit((name,), lambda table: all(map(fits, rows_of(table))), is_firm=True)
    yield Habit((name,), lambda table: is_distinct([row[0] for row in rows_of(table)]), is_stated=clues.says(HAS_IDS),
                words="each with a first field of its own")


def of_named_fields(name: str, rows: List[Any], clues: Clues) -> Iterator[Habit]:
    """Dictionaries are records if their values are of several types, or if the solution names their keys."""
    types = {field: {type_of(row[field]) for row in rows} for field in rows[0]}

    def fits(row: Any) -> bool:
        return isinstance(row, dict) and row.keys() == types.keys() and all(
            type_of(value) in types[field] for field, value in row.items())

    if len(set().union(*types.values())) > 1 or not clues.strings.isdisjoint(types):
        yield Habit((name,), lambda table: all(map(fits, rows_of(table))), is_firm=True)


def keyed_by(name: str, field: Any) -> Habit:
    """Is for a dictionary of records, in which each repeats its key in a field."""
    def mend(table: Any) -> Any:
        return {key: {**row, field: key} for key, row in table.items()}

    return Habit((name,), lambda table: table == mend(table), is_firm=True, mend=mend)


def inner_lists(value: Any, kinds: Any) -> Iterator[List[Any]]:
    """Yields the lists of names inside a value, such as the authors of each book."""
    for part in rows_of(value):
        types = set(map(type, part)) if type(part) is list else set()
        are_characters = types == {str} and max(map(len, part)) <= 1
        is_of_a_grid = types == {int} and not isinstance(value, dict)
        if len(types) == 1 and types.pop() in kinds and not are_characters and not is_of_a_grid:
            yield part
        elif isinstance(part, CONTAINERS):
            yield from inner_lists(part, kinds)


def rankings(table: str, choices: str) -> Habit:
    """Is for rows that each have the items of another list, in some order, as ballots do."""
    def holds(rows: Any, items: Any) -> bool:
        return all(is_row(row) and sorted(row) == sorted(items) for row in rows)

    def mend(rows: Any, items: Any) -> Any:
        return [unique(item for item in [*row, *items] if item in items) for row in rows]

    return Habit((table, choices), holds, is_firm=True, mend=mend, words=f"each row with the items of {choices}")
