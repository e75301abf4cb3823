"""Gives the arguments for one method of a class, or for its constructor, that are like those of the examples."""
from __future__ import annotations

import re
from typing import Any, Dict, Iterator, List, Set

from .borrowing import borrowed
from .clues import Clues
from .draw import Draw
from .habits import HIGH_END, LOW_END, habits_of
from .inputs import LARGEST_WHOLE
from .listing import listed_calls
from .shapes import CONTAINERS, dimensions, is_row, largest_in, leaves, numbers_in, texts_in, unique
from .signature import Call
from .sources import Source
from .templates import Label

ATTEMPTS = 240
BORROWINGS = 4  # tries to make a value out of a list that the script has
SMALL = 5  # a whole number up to this is fair wherever the examples have whole numbers
LARGE = 100  # beyond this, a number is no month or share, and may go up to those that the statement names
MERE_ITEM = r"(new_?)?(items?|value|val|elem|element|data|source|obj)"  # names what a container only holds


class Arguments:
    def __init__(self, accepted: List[Call], refused: List[Call], labels: Dict[str, List[str]], clues: Clues,
                 draw: Draw) -> None:
        """Is given the calls of the examples, and for each label the others of its family."""
        self.draw, self.labels = draw, labels
        self.examples, self.refused = unique(accepted), unique(refused)
        plain = [without_labels(call) for call in self.examples]
        self.samples = {name: unique(call.named[name] for call in plain if name in call.named)
                        for call in plain for name in call.named}
        self.traits = {name: {trait for value in values for trait in traits_of(value)}
                       for name, values in self.samples.items()}
        for name in filter(clues.tests_sign_of, self.samples):
            self.traits[name].add("negative")
        places = [traits for name, traits in self.traits.items() if re.match(f"{LOW_END}|{HIGH_END}", name)]
        for traits in places if any("zero" in each for each in places) else []:  # what may begin at 0 may end there
            traits.add("zero")
        self.options = {name: clues.kin_of(values) if all(isinstance(each, str) for each in values) else []
                        for name, values in self.samples.items()}
        habits = habits_of([call.named for call in plain], clues, False)
        self.habits = [habit for habit in habits if habit.is_firm or habit.is_stated or habit.is_suggested]
        # A range in the statement may be about something else, so it counts only where the solution checks its values.
        self.range = clues.ranges()[0] if self.refused and len(clues.ranges()) == 1 else None
        self.named_numbers = [int(digits) for digits in re.findall(r"\b[1-9]\d{2,3}\b", clues.words)][-3:]
        self.checked_bounds = [bound for bound in clues.numbers if bound in clues.bounds and bound <= LARGE and self.refused]
        self.verdicts = {call.key: True for call in self.examples}
        self.source = Source([call for call in plain if call.named], clues, draw.random)
        models = self.examples + self.refused
        invented = unique(self.invented(models[i % len(models)], i % 3) for i in range(ATTEMPTS))
        edges = unique(self.at_the_edges(self.named_numbers + clues.numbers))
        listed = [] if plain != self.examples or not self.samples else list(listed_calls(plain, clues, bool(refused)))
        self.listed: List[Call] = list(filter(self.is_usual, unique(listed)))  # that no script has had yet
        self.usual = self.examples + list(filter(self.is_usual, invented + edges)) + self.listed
        self.small = [call for call in map(self.made_small, self.usual * 2) if self.is_usual(call)] or self.usual
        unusual = ([call for call in calls if not self.is_usual(call)] for calls in (self.refused, edges, invented, listed))
        self.unusual = list(filter(None, unusual))  # in groups, so that the many do not crowd out the few

    def invented(self, model: Call, way: int) -> Call:
        plain = without_labels(model)
        if not plain.named or not self.samples:
            return self.with_labels(model, plain)
        if way == 0 and plain == model:
            return self.source.invented(self.draw.between(2, 3))
        return self.with_labels(model, self.source.spoilt(plain) if self.draw.chance(0.2) else self.source.varied(plain))

    def at_the_edges(self, thresholds: List[Any]) -> Iterator[Call]:
        """Yields calls with a whole number at 0, at an end of the stated range or at a threshold, and on each side of it."""
        edges = [0, *(self.range or ()), *(number for number in thresholds[:6] if type(number) is int)]
        for call in self.examples[:2]:
            for name, value in call.named.items():
                if type(value) is int:
                    yield from (call.with_value(name, edge + step) for edge in edges for step in (-1, 0, 1))

    def with_labels(self, model: Call, plain: Call) -> Call:
        named = {name: Label(self.draw.one_of(self.labels[value.name])) if isinstance(value, Label) else plain.named[name]
                 for name, value in model.named.items()}
        return Call(named, model.keywords)

    def made_small(self, call: Call) -> Call:
        """Few and small numbers often meet, and are easy to follow."""
        def small(value: Any) -> Any:
            if isinstance(value, (list, tuple)):
                return type(value)(map(small, value))
            return self.draw.between(1, 3) if type(value) is int and value else value

        return Call({name: small(value) for name, value in call.named.items()}, call.keywords)

    def choose_unusual(self) -> Call:
        """Returns a call that a careful solution might refuse."""
        call: Call = self.draw.one_of(self.draw.one_of(self.unusual))
        return call

    def choose(self, earlier: List[Call], seen: List[Any], is_small: bool) -> Call:
        """Is given the calls that a script has made of this callee, and all the values that it has had."""
        draw = self.draw
        if self.listed and draw.chance(0.3):
            return self.listed.pop(0)
        call: Call = draw.one_of(self.small if is_small else self.examples if draw.chance(0.2) else self.usual)
        if earlier and draw.chance(0.3):
            related: Call = draw.one_of(earlier)
            related = self.invented(related, 1) if draw.chance(0.4) else related
            return related if self.is_usual(related) else call
        wholes = [value for value in seen if isinstance(value, CONTAINERS)]
        for name, own in call.named.items():
            for _ in range(BORROWINGS if wholes and type(own) in (int, str) and draw.chance(0.6) else 0):
                part = borrowed(draw, own, draw.one_of(wholes))
                if part is not None and self.is_usual(call.with_value(name, part)):
                    return call.with_value(name, part)
            alike = [value for value in seen if type(value) is type(own) and not isinstance(value, Label)]
            if alike and draw.chance(0.6 if isinstance(own, str) else 0.4):
                related = call.with_value(name, draw.one_of(alike))
                call = related if self.is_usual(related) else call
        return call

    def is_usual(self, call: Call) -> bool:
        key = call.key
        if key not in self.verdicts:
            named = without_labels(call).named
            fits = bool(self.examples) and all(self.is_like_samples(name, value) for name, value in named.items())
            self.verdicts[key] = fits and all(habit.holds(named) for habit in self.habits)
        return self.verdicts[key]

    def is_like_samples(self, name: str, value: Any) -> bool:
        """A number stays within those of the examples, since it may be a month or a share."""
        may_be_zero = self.range and self.range[0] <= 0 or re.fullmatch(MERE_ITEM, name)
        in_range: Set[object] = {"zero"} if may_be_zero else set()
        if name in self.samples and value in self.options[name]:
            return True
        if name not in self.samples or not set(traits_of(value)) <= self.traits[name] | in_range:
            return False
        samples = self.samples[name]
        sizes = set(map(size_of_container, samples))
        if len(samples) > 2 - bool(dimensions(value)) and len(sizes) == 1 and size_of_container(value) not in sizes:
            return False
        largest = largest_in(samples)
        are_shares = largest <= 1 and float in map(type, numbers_in(samples))
        limit = 1 if are_shares else max(largest, SMALL, *self.range or (), *self.checked_bounds)
        limit = max([limit, *(number + 1 for number in self.named_numbers if largest > LARGE)])
        return bool(largest_in(value) <= min(limit, LARGEST_WHOLE))


def without_labels(call: Call) -> Call:
    named = {name: value for name, value in call.named.items() if not isinstance(value, Label)}
    return Call(named, tuple(name for name in call.keywords if name in named))


def size_of_container(value: Any) -> object:
    return dimensions(value) or len(value) if isinstance(value, CONTAINERS) else None


def traits_of(value: Any) -> Iterator[object]:
    """Yields what a value may have only if one of the examples has it in the same place."""
    yield type(value)
    yield from ((type(leaf), "inside") for leaf in leaves(value))
    yield from ("negative" if number < 0 else "zero" for number in numbers_in(value) if number <= 0)
    if isinstance(value, (*CONTAINERS, str)) and not value:
        yield "empty"
    if is_row(value) and isinstance(value, list) and len(unique(value)) < len(value):
        yield "repeats"
    if len(set(dimensions(value) or ())) > 1:
        yield "oblong"
    for text in texts_in(value):
        cases: Set[bool] = {letter.isupper() for letter in text[1:] if letter.isalpha()}
        yield len(text) > 1, text[:1].isupper(), True in cases, len(cases) > 1
