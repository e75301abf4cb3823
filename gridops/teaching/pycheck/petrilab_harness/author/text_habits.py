"""Finds the habits of the texts in one argument: which characters they have, and what structure."""
from __future__ import annotations

import math
import re
from functools import partial, reduce
from os.path import commonprefix
from typing import Any, Callable, Iterator, List, Optional

from .clues import DISTINCT, Clues
from .habit import Habit
from .invitations import widened
from .shapes import is_distinct, texts_in
from .texts import NUMBER, Options, texts_like

ROMAN_NUMERAL = re.compile(r"M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
CHANGES_CASE = {"lower", "upper", "casefold", "islower", "isupper", "IGNORECASE"}


def of_text(name: str, samples: List[str], clues: Clues, judges_form: bool) -> Iterator[Habit]:
    allowed = widened(samples, clues)
    for habit in of_each_text(name, samples, allowed, clues, judges_form):
        if all(map(habit.test, allowed)):
            yield habit._replace(is_of_characters=True)
    if not judges_form:
        yield from of_structure(name, samples, clues)


def of_structure(name: str, samples: List[str], clues: Clues) -> Iterator[Habit]:
    def each(test: Callable[[str], Any]) -> Habit:
        return Habit((name,), lambda value: all(map(test, texts_in(value))), is_firm=True)

    characters = "".join(samples)
    yield each(lambda text: not re.search(r"[2-9]\d{15}", text))  # which a float would round
    if set(characters) & set("([{"):
        yield each(is_balanced)
        yield each(lambda text: all(map(is_balanced, text.split())))
    for mark in (mark for mark in '_*"`' if characters.count(mark) > 3):
        yield each(partial(is_paired, mark))
    if len(set(samples)) > 2 and " " in characters:  # a sentence in which only the numbers change
        yield each(lambda text: NUMBER.sub("0", text) == NUMBER.sub("0", samples[0]))
    kind = texts_like(samples, clues)
    if isinstance(kind, Options) and all(len(sample) > 1 and sample.isalpha() for sample in samples):
        yield each(kind.fits)._replace(is_stated=True)
    if len({sample.lower() for sample in samples}) > 2:
        start, end = commonprefix(samples), commonprefix([sample[::-1] for sample in samples])[::-1]
        yield each(lambda text: len(end) < 3 or text.endswith(end) and text != end)._replace(mend=lambda text: text + end)
        yield each(lambda text: len(start) < 3 or not clues.says(re.escape(start.strip())) or text.startswith(start))
    if len(samples[0]) >= 20 and is_distinct(samples[0]):  # such as a cipher's alphabet
        yield each(lambda text: sorted(text) == sorted(samples[0]))
    if len(samples) > 4 and all(len(sample.split()) > 3 and max(map(len, sample.split())) <= 3 for sample in samples):
        yield each(lambda text: is_distinct(text.split()))  # such as cards


def of_each_text(name: str, samples: List[str], allowed: List[str], clues: Clues, judges_form: bool) -> Iterator[Habit]:
    def each(test: Callable[[str], Any], words: str = "", mend: Optional[Callable[[str], str]] = None) -> Habit:
        return Habit((name,), lambda value: all(map(test, texts_in(value))), is_firm=True, words=words, mend=mend)

    are_words, characters = max(map(len, samples)) > 1, "".join(allowed)
    if any(map(str.isalpha, characters)) and not (clues.names & CHANGES_CASE and clues.says("case|capital")):
        yield each(lambda text: text == text.lower(), "in small letters" * are_words, str.lower)
        yield each(lambda text: text == text.upper(), "in capitals" * are_words, str.upper)
    if " " in characters and not clues.names & {"lower", "casefold", "swapcase", "isupper"}:
        yield each(lambda text: not re.search("[a-z][A-Z]|[A-Z]{2}[a-z]", text))
    yield each(lambda text: not re.search(r"\w'\w+'\w|\d'\w|\w'\d", text))
    yield each(lambda text: not re.search(r"\w'[A-Z]|[A-Z]{2}'\w", text))
    yield each(lambda text: text == text.strip() and "  " not in text)
    symbols = set(characters + "".join(clues.kin_of(sorted(set(characters)))))
    yield each(lambda text: all(character.isalnum() or character in symbols for character in text))
    if not any(map(str.isalnum, characters)):
        yield each(lambda text: not any(map(str.isalnum, text)))
    if any(len(sample) >= 10 for sample in samples):
        yield each(is_distinct, "with no character twice")
    if len(set(samples)) > 1 and len(samples[0]) > 5 and len(set(samples[0])) <= 3:
        yield each(lambda text: sorted(text) == sorted(samples[0]), "with the same characters in any order")
    if judges_form:
        return
    if not any("\n" in sample for sample in samples):
        yield each(texts_like(samples, clues).fits)
    different = len({sample.lower() for sample in samples})
    if different > 3 or different > 1 and clues.names_number(len(samples[0])):
        yield each(lambda text: len(text) == len(samples[0]))
    yield each(lambda text: len(set(map(len, text.splitlines()))) <= 1)
    if "\n" in characters:
        yield each(lambda text: len({len(line.split()) for line in text.splitlines()}) <= 1)
        widths = {len(line) for sample in samples for line in sample.splitlines()}
        step = reduce(math.gcd, widths) if len(widths) > 2 else 1
        yield each(lambda text: all(len(line) % step == 0 for line in text.splitlines()))
    yield each(lambda text: not re.search(r"(?<![\d.])0\d", text))
    if clues.says("roman"):
        yield each(ROMAN_NUMERAL.fullmatch, "a Roman numeral")
    if different > 2 and len({sample.count(" ") for sample in allowed}) == 1:
        yield each(lambda text: not text or text.count(" ") == samples[0].count(" "))
        yield Habit((name,), lambda value: all(is_distinct(text.split()) for text in texts_in(value)),
                    is_stated=clues.says(DISTINCT))


def is_paired(mark: str, text: str) -> bool:
    """Tells a text in which the mark only ever stands on both sides of some words, as in _this_."""
    escaped = re.escape(mark)
    return mark not in re.sub(rf"(?<![\w{escaped}])({escaped}+)[^\W_]([^{escaped}\n]*[^\W_])?\1(?![\w{escaped}])", "", text)


def is_balanced(text: str) -> bool:
    brackets, before = re.sub(r"[^()\[\]{}]", "", text), None
    while brackets != before:
        brackets, before = re.sub(r"\(\)|\[\]|\{\}", "", brackets), brackets
    return not brackets
