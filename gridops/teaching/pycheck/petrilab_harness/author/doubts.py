"""Lists the kinds of input that no example is like. Only the teacher knows whether students have to handle them."""
from __future__ import annotations

import itertools
import re
import string
from typing import Any, Iterator, List, NamedTuple

from .assumptions import Assumption
from .habit import Named
from .habits import INDEX
from .shapes import CONTAINERS, NUMBERS, are_pictures, is_grid, is_row, largest_in, members

SEQUENCES = (list, tuple, str)
VARIABLES = ["item", "part"]  # for what is in a list, and what is in that
MANY_MARKS = 3  # of punctuation, which then stand for all


class Doubt(NamedTuple):
    subject: str
    words: str  # as "is 0"
    promise: str  # the opposite, as "is not 0"
    rule: str  # that in Python, as "n != 0"
    # In trials, right programs often differed on some kinds, and wrong ones often showed only on others.
    matters_if_checked: bool = True
    matters_if_unchecked: bool = True


def doubts_of(examples: List[Named], has_limits: bool) -> List[Doubt]:
    """Is told whether the statement may limit a number."""
    names = [name for name in dict.fromkeys(name for example in examples for name in example) if name.isidentifier()]
    samples = {name: [example[name] for example in examples if name in example] for name in names}
    doubts = [doubt for name in names for doubt in of_an_argument(name, samples[name], has_limits)]
    for first, second in itertools.combinations(names, 2):
        doubts += of_a_pair(first, second, samples[first][0], samples[second][0])
    return [doubt for doubt in doubts if not any(map(Assumption(doubt.rule, {}).is_broken_by, examples))]


def of_an_argument(name: str, samples: List[Any], has_limits: bool) -> Iterator[Doubt]:
    if any(type(sample) in NUMBERS for sample in samples):
        limit = 10 ** len(str(int(min(largest_in(samples), 1e30))))
        yield Doubt(name, "is 0", "is not 0", f"{name} != 0", matters_if_checked=not re.search(INDEX, name))
        yield Doubt(name, "is negative", "is not negative", f"{name} >= 0")
        yield Doubt(name, f"is over {limit}", f"is at most {limit}", f"{name} <= {limit}",
                    matters_if_checked=has_limits, matters_if_unchecked=False)
    if any(isinstance(sample, (*CONTAINERS, str)) for sample in samples):
        yield Doubt(name, "is empty", "is not empty", f"len({name}) > 0")
    if any(map(is_grid, samples)) or are_pictures(samples):
        yield Doubt(name, "is not square", "is square", f"all(len(row) == len({name}) for row in {name})")
    elif any(isinstance(sample, list) and is_row(sample) and len(sample) > 1 for sample in samples):
        yield Doubt(name, "has the same item twice", "has no item twice", f"len(set({name})) == len({name})",
                    matters_if_checked=False)
        yield Doubt(name, "is not in order", "is in order", f"{name} == sorted({name})", matters_if_checked=len(samples) > 2)
    yield from of_a_text(name, name, [sample for sample in samples if isinstance(sample, str)])
    yield from of_contents(name, name, samples, [each for each in VARIABLES if each != name])


def of_contents(name: str, container: str, samples: List[Any], variables: List[str]) -> Iterator[Doubt]:
    """Is given the parameter's name, and how Python spells a container in it."""
    containers = [sample for sample in samples if isinstance(sample, CONTAINERS)]
    if not containers or not variables:
        return
    variable = variables[0]
    items = [item for each in containers for item in (each.values() if isinstance(each, dict) else members(each))]
    texts = [item for item in items if isinstance(item, str)]
    doubts = list(of_contents(name, variable, items, variables[1:]))
    if any(type(item) in NUMBERS for item in items):
        doubts.append(Doubt(name, "has a 0", "has no 0", f"{variable} != 0", matters_if_checked=False))
        doubts.append(Doubt(name, "has a negative number", "has no negative number", f"{variable} >= 0"))
    if len(set(map(len, texts))) > 1:  # or they may be the cells or rows of a board
        doubts.append(Doubt(name, "has an empty string", "has no empty string", f"len({variable}) > 0"))
        doubts += of_a_text(f"a string in {name}", variable, texts)
    source = container + ".values()" * isinstance(containers[0], dict)
    yield from (doubt._replace(rule=f"all({doubt.rule} for {variable} in {source})") for doubt in doubts)


def of_a_text(noun: str, text: str, samples: List[str]) -> Iterator[Doubt]:
    """Is given how a sentence names the text, and how Python does."""
    characters = "".join(samples)
    if not characters:
        return
    yield Doubt(noun, "has more than one character", "has at most one character", f"len({text}) <= 1",
                matters_if_checked=False)
    if any(map(str.isalpha, characters)):
        yield Doubt(noun, "has a capital letter", "has no capital letter", f"{text} == {text}.lower()")
        yield Doubt(noun, "has a small letter", "has no small letter", f"{text} == {text}.upper()")
    if max(map(len, samples)) == 1:
        return
    yield Doubt(noun, "has a digit", "has no digit", f"not any(c.isdigit() for c in {text})")
    if " " in characters:
        yield Doubt(noun, "has two spaces in a row, or one at an end", "has only single spaces, and none at an end",
                    f"'  ' not in {text} and {text} == {text}.strip(' ')", matters_if_checked=False)
    else:
        yield Doubt(noun, "has a space", "has no space", f"' ' not in {text}")
    marks = "".join(mark for mark in string.punctuation if mark in characters)
    allowed = "c.isalnum() or c.isspace()"
    if not marks:
        yield Doubt(noun, "has punctuation", "has no punctuation", f"all({allowed} for c in {text})")
    elif len(marks) < MANY_MARKS:
        yield Doubt(noun, "has other punctuation", f"has no punctuation but {' and '.join(map(repr, marks))}",
                    f"all({allowed} or c in {marks!r} for c in {text})")


def of_a_pair(first: str, second: str, one: Any, other: Any) -> Iterator[Doubt]:
    if isinstance(one, SEQUENCES) and type(one) is type(other):
        yield Doubt(f"{first} and {second}", "differ in length", "have the same length", f"len({first}) == len({second})")
    for number, items, values in (first, second, (one, other)), (second, first, (other, one)):
        if type(values[0]) is int and isinstance(values[1], SEQUENCES):
            yield Doubt(number, f"is more than the length of {items}", f"is at most the length of {items}",
                        f"{number} <= len({items})", matters_if_checked=False)
