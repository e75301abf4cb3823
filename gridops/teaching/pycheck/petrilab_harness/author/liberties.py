"""Runs the steps of a script, and notes the liberties that each takes.

A liberty is something on which right programs may differ, such as removing an item that is not there. The examples are
run in the same way, and an invented step is fair only if they take all its liberties too.
"""
from __future__ import annotations

import ast
import io
import random
import re
import sys
from collections import deque
from contextlib import redirect_stdout
from functools import lru_cache
from types import CodeType
from typing import Any, Dict, FrozenSet, Iterator, List, NamedTuple, Set, Tuple

from ..main import describe
from ..scripts import compiled
from .arguments import size_of_container
from .clues import ANY_ORDER, Clues
from .fairness import kind_of
from .shapes import CONTAINERS, NUMBERS, is_row, leaves, texts_in
from .solution import OutOfSteps, Solution
from .templates import CONSTRUCTOR, Step

Liberty = Tuple[object, ...]
# No example excuses these, since they come of how the solution happens to be written.
SHARES_PARTS: Liberty = ("shares parts with another object",)
UNWIELDY: Liberty = ("is too long, or has the last digits of a float in its text",)
USES_CHANCE: Liberty = ("draws a random number",)
NEVER_FAIR = {SHARES_PARTS, UNWIELDY, USES_CHANCE}

NEGATIVE: Liberty = ("comes to a negative number",)
GARBLED: Liberty = ("shows a character that cannot be printed",)

TAKES_AWAY = re.compile(r"pop|dequeue|remove|shift|next|take|extract")
COUNTS = re.compile(r"len|size|count|total|sum")
DIVIDES = re.compile(r"/|%|\*\*|div|inver|recip|pow|normal|unit")
POSITION = re.compile(r"index|idx|^pos|^[ikn]$")
SETTLES_ORDER = r"order|sort|\bby\b|first|last|\btop\b|front|oldest|newest|revers"
LONGEST_RESULT = 300  # characters
MOST_PARTS = 2000  # of an object, that are looked at
NOT_PLAIN = object()


class Result(NamedTuple):
    printed: str
    shown: str  # the part of that which shows its value
    raised: str
    line: int  # that raised it


@lru_cache(maxsize=20_000)
def code_of(source: str) -> CodeType:
    return compiled(source)


@lru_cache(maxsize=20_000)
def answer_in(text: str) -> Any:
    try:
        return ast.literal_eval(text.strip() or "None")
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return NOT_PLAIN


def execute(code: CodeType, names: Dict[str, Any]) -> Result:
    """Does as run_script does, without the cost of a file for what is printed."""
    try:
        return Result(*shown_by(code, names), "", 0)
    except (Exception, OutOfSteps) as error:
        return Result("", "", type(error).__name__, describe(error)["line"])


def shown_by(code: CodeType, names: Dict[str, Any]) -> Tuple[str, str]:
    """Returns all that a statement prints, and the part of that which shows its value."""
    printed, shown = io.StringIO(), []

    def display(value: object) -> None:
        if value is not None:
            shown.append(repr(value) + "\n")
            printed.write(shown[-1])

    sys.displayhook = display
    with redirect_stdout(printed):
        exec(code, names)
    return printed.getvalue(), "".join(shown)


def state_of(thing: object) -> List[object]:
    """Lists the plain values in an object, and the length of each container as a range."""
    state: List[object] = []
    waiting, seen = [thing], set()
    while waiting and len(state) < MOST_PARTS:
        part = waiting.pop()
        if part is None or isinstance(part, (int, float, str)):
            state.append(part)
        elif id(part) not in seen and not isinstance(part, type):
            seen.add(id(part))
            if isinstance(part, (*CONTAINERS, frozenset, deque, bytearray)):
                state.append(range(len(part)))
                waiting += [*part, *part.values()] if isinstance(part, dict) else part
            waiting += attributes_of(part)
            if type(part).__module__ in ("datetime", "decimal", "enum"):
                state.append(repr(part))
    return state


def attributes_of(thing: object) -> List[object]:
    slots = [getattr(thing, name, None) for name in getattr(type(thing), "__slots__", ())]
    return slots + list(getattr(thing, "__dict__", {}).values())


class Past:
    """Is what has been done with one object."""

    def __init__(self) -> None:
        self.state: List[object] = []
        self.sizes: Set[object] = set()  # of the containers that it was made of
        self.first_items: List[Any] = []  # that were in those
        self.given: Dict[Tuple[str, str], List[Any]] = {}  # by callee and parameter
        self.kinds: Set[str] = set()  # of the steps that have changed it
        self.used_up: Set[str] = set()  # the kinds of step that may not do the same a second time
        self.to_go_on: Set[Liberty] = set()  # that its next use will take


class Done(NamedTuple):
    step: Step
    result: Result
    ways: FrozenSet[int]
    changes: bool
    liberties: Set[Liberty]
    orders: Set[Tuple[str, str]]  # the kind of each earlier change to its objects, with its own kind


class Stage:
    """Has the objects of one script."""

    def __init__(self, solution: Solution, names: Dict[str, Any], clues: Clues) -> None:
        self.solution, self.names, self.clues = solution, dict(names), clues
        self.pasts: Dict[str, Past] = {}

    def look(self) -> Set[str]:
        """Returns the variables whose objects have changed since the last look."""
        changed = set()
        for name, past in self.pasts.items():
            before, past.state = past.state, state_of(self.names.get(name))
            if repr(past.state) != repr(before):  # in which 3.0 is not 3
                changed.add(name)
        return changed

    def run(self, step: Step, most_steps: int) -> Done:
        meter = self.solution.meter
        pasts = [self.pasts.setdefault(name, Past()) for name in step.variables]
        liberties = {liberty for past in pasts for liberty in past.to_go_on}
        liberties.update((step.kind, "again") for past in pasts if step.kind in past.used_up)
        orders = {(kind, step.kind) for past in pasts for kind in past.kinds}
        of_arguments = set(self.of_arguments(step, pasts))
        is_hollow = any(part is None or isinstance(part, (*CONTAINERS, deque)) and not part
                        for name in step.variables for part in attributes_of(self.names[name]))
        meter.reset(most_steps)
        chance = random.getstate()
        result = execute(code_of(step.source), self.names)
        ways = frozenset(meter.ways)
        if random.getstate() != chance:
            liberties.add(USES_CHANCE)
        liberties.update(("counts from the end", number) for number in meter.wraps)
        if step.target and not result.raised:
            self.bind(step)
        changed = self.look()
        if changed - {step.target, *step.variables} or self.has_alias():
            liberties.add(SHARES_PARTS)
        if not result.raised:
            liberties |= of_arguments | set(self.of_result(step, result, ways, is_hollow))
            if "==" in step.source and any(type(part) is float for past in pasts for part in past.state):
                liberties.add((step.kind, "compares floats"))
            if changed:
                liberties.update(self.of_change(step, pasts))
            elif not result.printed and not step.target:
                liberties.add((step.kind, "does nothing"))
        for name, past in zip(step.variables, pasts):
            self.remember(step, result, past, name in changed)
        return Done(step, result, ways, bool(changed), liberties, orders)

    def bind(self, step: Step) -> None:
        if step.target not in step.variables:
            past = self.pasts[step.target] = Past()
            containers = containers_in(step)
            past.sizes = set(map(size_of_container, containers)).union(*(self.pasts[name].sizes for name in step.variables))
            past.first_items = leaves(containers)

    def has_alias(self) -> bool:
        return len({id(self.names.get(name)) for name in self.pasts}) < len(self.pasts)

    def remember(self, step: Step, result: Result, past: Past, has_changed: bool) -> None:
        past.to_go_on = set()
        gives_and_changes = has_changed and bool(result.printed or step.target) and not TAKES_AWAY.search(step.kind)
        if result.raised:
            past.to_go_on.add((step.kind, "goes on after an exception", has_changed))
        elif gives_and_changes or step.template.is_chained:
            past.to_go_on.add((step.kind, "goes on"))
        if gives_and_changes or has_changed and step.template.is_rigid:
            past.used_up.add(step.kind)
        if has_changed:
            past.kinds.add(step.kind)
            for slot, value in slots_of(step):
                past.given.setdefault(slot, []).append(value)

    def of_arguments(self, step: Step, pasts: List[Past]) -> Iterator[Liberty]:
        made_of = [leaf for callee, call in step.calls if callee == CONSTRUCTOR for leaf in leaves([*call.named.values()])]
        parts = made_of + [part for past in pasts for part in past.state]
        longest = max((len(part) for part in parts if isinstance(part, range)), default=0)
        for slot, value in slots_of(step):
            if isinstance(value, (int, str)) and value not in parts and self.clues.looks_up(slot[1]):
                yield slot, "is not in the object"
            if type(value) is int and POSITION.search(slot[1]) and value > longest:
                yield slot, "is beyond the end"
        if len(set(map(size_of_container, containers_in(step))).union(*(past.sizes for past in pasts))) > 1:
            yield step.kind, "has objects of different sizes"
        if DIVIDES.search(step.kind) and 0 in parts:
            yield step.kind, "may divide by zero"

    def of_change(self, step: Step, pasts: List[Past]) -> Iterator[Liberty]:
        for past in pasts:
            for slot, value in slots_of(step):
                earlier = past.given.get(slot, [])
                if value in earlier or value in past.first_items:
                    yield slot, "is repeated"
                if any(kind_of(each) != kind_of(value) for each in earlier):
                    yield slot, "mixes types"
        if any(type(part) in NUMBERS and part < 0 for past in self.pasts.values() for part in leaves(past.state)):
            yield NEGATIVE

    def of_result(self, step: Step, result: Result, ways: FrozenSet[int], is_hollow: bool) -> Iterator[Liberty]:
        text, kind = result.printed, step.kind
        answer = answer_in(text) if text == result.shown else NOT_PLAIN
        if not step.target or text:
            yield kind, "gives", kind_of(answer)
        is_text = answer is NOT_PLAIN or isinstance(answer, str)
        if len(text) > LONGEST_RESULT or is_text and re.search(r"\.\d{9}|-0\.0\b| at 0x", text):
            yield UNWIELDY
        if re.search(r"-\d", text):
            yield NEGATIVE
        if not all(each.replace("\n", "").isprintable() for each in texts_in(answer)):
            yield GARBLED
        if answer is None or isinstance(answer, bool) or isinstance(answer, str) and self.is_in_statement(answer):
            return
        if is_text or not answer:  # which may be the solution's own way to say that there is no answer
            yield from (("way", way) for way in ways if not is_a_figure(text))
            if is_hollow and answer != [] and not COUNTS.search(kind):
                yield kind, "is asked of an empty object"
        if not answer and any(slots_of(step)):
            yield kind, "finds nothing"
        if answer == -1 or isinstance(answer, str) and self.clues.keeps_secret(answer):
            yield kind, "gives", text
        if None in leaves(answer) or isinstance(answer, dict) and not all(answer.values()):
            yield kind, "has an empty entry"
        if isinstance(answer, list) and not is_in_order(answer) and not self.clues.says(SETTLES_ORDER):
            yield kind, "is out of order"
        if isinstance(answer, list) and len(answer) > 1 and self.clues.says(ANY_ORDER):
            yield kind, "may come in another order"

    def is_in_statement(self, answer: str) -> bool:
        return any(f"{mark}{answer}{mark}" in self.clues.words for mark in "\"'`")


def is_a_figure(text: str) -> bool:
    """Tells a text such as 3/4 or 11:20, which is no way to say that there is no answer."""
    return bool(re.fullmatch(r"'?-?[1-9]\d*([/:]\d+)+'?\s*", text))


def slots_of(step: Step) -> Iterator[Tuple[Tuple[str, str], Any]]:
    """Yields the values that go to a method or an operator, each with its callee and parameter."""
    for callee, call in step.calls:
        if callee != CONSTRUCTOR:
            yield from (((callee, name), value) for name, value in call.named.items())


def containers_in(step: Step) -> List[Any]:
    """Lists the first list, or the like, that each new object is made of."""
    calls = [call for callee, call in step.calls if callee == CONSTRUCTOR]
    lists = [[value for value in call.named.values() if isinstance(value, CONTAINERS)] for call in calls]
    return [each[0] for each in lists if each]


def is_in_order(items: List[Any]) -> bool:
    are_comparable = is_row(items) and len(set(map(kind_of, items))) == 1 and None not in items
    return not are_comparable or items == sorted(items)
