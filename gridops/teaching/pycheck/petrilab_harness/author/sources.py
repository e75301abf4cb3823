"""Gives the arguments of whole calls: invented ones, and variations of others."""
from __future__ import annotations

import itertools
from random import Random
from typing import Dict, Iterator, List

from .borrowing import borrowed
from .clues import Clues
from .draw import STYLES, Draw, Maker
from .inputs import Inventor
from .shapes import are_pictures, copy_of, dimensions, is_like, is_row, leaves, texts_in, types_in, unique
from .signature import Call
from .texts import texts_like
from .trees import have_any_depth
from .variations import Varier, spoilt

SMALL_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
SHAPES = [(rows, columns) for rows in range(1, 5) for columns in range(1, 5)]


class Form:
    """Is one way in which the examples call the function: which arguments they give, and of which types."""

    def __init__(self, example: Call, examples: List[Call], clues: Clues) -> None:
        self.example = example
        inventor = Inventor(clues, list(example.named.values()))
        self.makers: Dict[str, Maker] = {}
        self.variers: Dict[str, Varier] = {}
        for name, value in example.named.items():
            given = [other.named[name] for other in examples if name in other.named]
            model = next((each for each in [value, *given] if is_like(value, each) and leaves(each)), value)
            is_any_list_alike = have_any_depth(given, clues)
            samples = [each for each in given if is_like(each, model) or type(each) is list and is_any_list_alike]
            self.makers[name] = inventor.maker(samples)
            self.variers[name] = Varier(texts_like(texts_in(samples), clues), type(value) is list and are_pictures(samples))

    def make(self, draw: Draw) -> Call:
        call = self.example
        for name, make in self.makers.items():
            call = call.with_value(name, copy_of(make(draw)))
            if draw.chance(0.25) and not draw.wholes_were_set:
                draw.rows, draw.columns = draw.one_of([draw.columns, draw.rows]), draw.between(1, 4)
        return self.borrow(draw, call) if draw.chance(0.4) and not draw.wholes_were_set else call

    def borrow(self, draw: Draw, call: Call) -> Call:
        """Makes one argument out of another."""
        if len(call.named) < 2:
            return call
        name, other = draw.shuffled(call.named)[:2]
        value = borrowed(draw, call.named[name], call.named[other])
        if value is None or not is_like(value, call.named[name]):
            return call
        call = call.with_value(name, copy_of(value))
        return self.vary(draw, call, name) if draw.chance(0.3) else call

    def vary(self, draw: Draw, call: Call, name: str) -> Call:
        value = self.variers[name].vary(draw, call.named[name], self.makers[name](draw))
        return call.with_value(name, copy_of(value))


def form_of(call: Call) -> object:
    return call.keywords, tuple((name, type(value), types_in(value)) for name, value in call.named.items())


class Source:
    def __init__(self, examples: List[Call], clues: Clues, random: Random) -> None:
        self.random, self.clues = random, clues
        self.examples = unique(examples)
        self.forms: Dict[object, Form] = {}
        self.weighted = [self.form_for(example) for example in self.examples]

    def form_for(self, call: Call) -> Form:
        """A call of a new form, such as one that raises an exception, is a sample for that form alone."""
        key = form_of(call)
        if key not in self.forms:
            self.forms[key] = Form(call, unique([*self.examples, call]), self.clues)
        return self.forms[key]

    def draw(self, reach: int) -> Draw:
        draw = Draw(self.random, (1, 1), "any")
        draw.style, draw.rows = draw.one_of(STYLES), draw.between(1, reach)
        draw.columns = draw.rows if draw.chance(0.3) else draw.between(1, reach)
        return draw

    def systematic(self) -> Iterator[Call]:
        """Yields every small shape, with every index and one beyond each end."""
        forms, styles = itertools.cycle(self.weighted), itertools.cycle(STYLES)
        probe = Draw(self.random, (2, 2), "any")
        has_grid = any(map(dimensions, self.weighted[0].make(probe).named.values()))
        wholes = min(probe.wholes, 2)
        for shape in SHAPES:
            is_tiny = shape[0] * shape[1] <= 2  # where a mistake is easiest to see
            for style in STYLES if is_tiny else STYLES[:4 if wholes == 0 else 1]:
                yield next(forms).make(Draw(self.random, shape, style))
        for shape in SMALL_SHAPES if wholes else []:
            beyond = max(shape) if has_grid else min(shape[0] * shape[1], 12 // wholes**2)
            for indices in itertools.product(range(-1, beyond + 1), repeat=wholes):
                yield next(forms).make(Draw(self.random, shape, next(styles), indices))

    def combined(self) -> Iterator[Call]:
        """Yields each example with a list twice over, and with only one of its items.

        Where the items are things in themselves, as hands of cards are, it also sets each against each.
        A number on its own is tried at each power of 2 and of 10.
        """
        for call in self.examples:
            for name, value in call.named.items():
                if isinstance(value, list):
                    yield call.with_value(name, copy_of(value + value))
                    yield from (call.with_value(name, [copy_of(item)]) for item in value[:3])
                if dimensions(value):
                    yield call.with_value(name, [row + row for row in value])
        for name, value in self.examples[0].named.items():
            if type(value) is int and len(self.examples[0].named) == 1:
                yield from (self.examples[0].with_value(name, base**power) for base in (2, 10) for power in range(2, 13))
            lists = [call.named[name] for call in self.examples if isinstance(call.named.get(name), list)]
            things = [text for text in unique(texts_in(lists)) if " " in text.strip()]
            if is_row(value) and not are_pictures(lists):
                yield from (self.examples[0].with_value(name, list(pair)) for pair in itertools.combinations(things[:14], 2))

    def invented(self, reach: int) -> Call:
        draw = self.draw(reach)
        form: Form = draw.one_of(self.weighted)
        sizes = [size for size in map(dimensions, form.example.named.values()) if size and size[1]]
        if sizes and draw.chance(0.2):
            draw.rows, draw.columns = sizes[0]
        return form.make(draw)

    def varied(self, call: Call) -> Call:
        draw, form = self.draw(4), self.form_for(call)
        if draw.chance(0.15):
            call = form.borrow(draw, call)
        for _ in range(draw.one_of([1, 1, 1, 2, 3])):
            call = form.vary(draw, call, draw.one_of(list(call.named)))
        return call

    def spoilt(self, call: Call) -> Call:
        draw = self.draw(1)
        name = draw.one_of(list(call.named))
        return call.with_value(name, spoilt(draw, call.named[name]))
