"""Tells from how the solution treats an invented input whether that is within what the examples show."""
from __future__ import annotations

import math
import re
from typing import Any, List

from ..calls import viewer
from .clues import Clues
from .inputs import LARGEST_WHOLE
from .relations import relations_of
from .shapes import CONTAINERS, NUMBERS, is_like, largest_in, numbers_in, size_of, types_in
from .solution import FELL_OFF, Solution
from .trees import have_any_depth
from .trials import STOPPED, Manner, Trial, is_same
from .uses import WHOLE

LONGEST_ANSWER, LONGEST_OF_A_LARGE_INPUT = 3000, 200  # characters
STEPS_OF_A_LARGE_INPUT = 3000
LARGEST_WITH_FLOATS = 10_000
EXTREME = r"\b(best|\w{2,}est|max\w*|min\w*|most|mode|median|mean|average)\b"  # which an empty list does not have
SPLITS = r"split|separat|word|line"  # an empty text, which may then give [] or [""]


class Fairness:
    def __init__(self, examples: List[Trial], solution: Solution, manner: Manner, clues: Clues) -> None:
        self.solution, self.manner, self.clues = solution, manner, clues
        returning = [each for each in examples if not each.outcome.raised]
        self.ordinary = returning or examples
        self.answers = {each.answer for each in returning}
        self.kinds = {kind_of(each.outcome.answer) for each in returning if each.outcome.answer is not None}
        largest = clues.largest_like(numbers_in([list(each.call.named.values()) for each in self.ordinary]))
        # A right program may then try the number at every place of the list.
        backtracks = clues.backtracks() and list in map(type, self.ordinary[0].call.named.values())
        self.largest = min(max(8 if backtracks else 20, largest), LARGEST_WHOLE)
        self.has_only_amounts = all(has_amounts(each) and not is_overdrawn(each) for each in returning)
        self.exceptions = {each.outcome.raised for each in examples} - {""} - STOPPED
        self.exceptions_by_types = {types_of(each): {each.outcome.raised} & self.exceptions for each in examples}
        self.raising_lines = {each.outcome.line for each in examples} - {0}
        self.wraps = {number for each in examples for number in each.wraps}
        self.may_give_none = not returning or any(each.outcome.unviewed is None for each in returning)
        self.may_be_infinite = any(map(is_infinite, returning))
        self.relations = relations_of(returning, clues)
        given = [each.call.named for each in self.ordinary]
        samples = {name: [each.get(name) for each in given] for named in given for name in named}
        self.trees = {name for name, values in samples.items() if have_any_depth(values, clues)}

    def is_refusal(self, trial: Trial) -> bool:
        is_meant = trial.outcome.line in self.solution.deliberate_lines | self.raising_lines
        is_moderate = size_of(list(trial.call.named.values()))[0] <= 150
        exceptions = self.exceptions if self.has_usual_types(trial) else self.exceptions_by_types.get(types_of(trial), set())
        return trial.outcome.raised in exceptions and is_meant and is_moderate and not trial.wraps - self.wraps

    def is_accident(self, trial: Trial) -> bool:
        if trial.outcome.raised:
            return trial.outcome.line not in self.solution.deliberate_lines
        gives_nothing = FELL_OFF in trial.ways and trial.outcome.unviewed is None and not self.may_give_none
        is_odd = is_infinite(trial) and not self.may_be_infinite or not all(holds(trial) for holds in self.relations)
        is_odd |= self.has_only_amounts and has_amounts(trial) and is_overdrawn(trial)
        return gives_nothing or is_odd or bool(trial.wraps - self.wraps)

    def is_large(self, trial: Trial) -> bool:
        """A right program may take much longer than the solution, so it may be too slow for a number beyond the examples."""
        largest = max((abs(value) for value in trial.call.named.values() if type(value) is int), default=0)
        return largest > self.largest

    def is_light(self, trial: Trial) -> bool:
        """A large input must make little work and a short answer, with no float, whose last digits it would spoil."""
        is_short = len(trial.answer) <= max([LONGEST_OF_A_LARGE_INPUT, *map(len, self.answers)])
        is_huge = largest_in(list(trial.call.named.values())) > max(LARGEST_WITH_FLOATS, self.largest)
        has_floats = any(map(is_float, numbers_in(trial.outcome.answer)))
        return trial.steps <= STEPS_OF_A_LARGE_INPUT and is_short and not (is_huge and has_floats)

    def is_ordinary(self, trial: Trial) -> bool:
        if self.is_large(trial) and not self.is_light(trial):
            return False
        return self.has_usual_types(trial) and self.is_answer(trial)

    def has_usual_types(self, trial: Trial) -> bool:
        return all(any(is_like(value, each.call.named.get(name)) for each in self.ordinary)
                   for name, value in trial.call.named.items() if name not in self.trees)

    def is_answer(self, trial: Trial) -> bool:
        """Tells a result that the solution was meant to give, and that a student could know."""
        if self.is_accident(trial) or len(trial.answer) > LONGEST_ANSWER or is_on_the_edge(trial):
            return False
        answer = trial.outcome.answer
        if trial.answer in self.answers:
            return True
        is_other_kind = answer is not None and kind_of(answer) not in self.kinds
        is_told = (not isinstance(answer, str) or len(answer) > 1) and self.clues.says(re.escape(str(answer)))
        if self.kinds and (is_other_kind and not is_told or self.clues.keeps_secret(answer)):
            return False
        return self.manner.accept is None or self.manner.accepts(answer, trial.call, answer)

    def is_evident(self, trial: Trial, name: str) -> bool:
        """Tells an answer to an empty value that comes of there being nothing to do, and of no choice in the solution."""
        answer = trial.outcome.answer
        if trial.outcome.raised or self.is_accident(trial) or kind_of(answer) not in self.kinds:
            return False
        if self.clues.says(EXTREME) and (answer != [] or self.clues.says("best")):
            return False
        if isinstance(trial.call.named[name], str) and isinstance(answer, list) and self.clues.says(SPLITS):
            return False
        others = [value for each, value in trial.call.named.items() if each != name]
        if isinstance(answer, (*CONTAINERS, str)):
            return not answer or any(type(other) is type(answer) for other in others if isinstance(other, CONTAINERS))
        return answer == -1 and trial.answer in self.answers and bool(others)


def types_of(trial: Trial) -> object:
    return tuple((type(value), types_in(value)) for value in trial.call.named.values())


def kind_of(answer: object) -> object:
    return float if type(answer) in NUMBERS else type(answer)


def has_amounts(trial: Trial) -> bool:
    """Tells a call that is given a dictionary and gives one, as for a shop's stock."""
    return isinstance(trial.outcome.answer, dict) and dict in map(type, trial.call.named.values())


def is_overdrawn(trial: Trial) -> bool:
    return any(number < 0 for number in numbers_in(trial.outcome.answer))


def is_infinite(trial: Trial) -> bool:
    return "inf" in trial.answer and any(map(math.isinf, filter(is_float, numbers_in(trial.outcome.answer))))


def is_float(value: Any) -> bool:
    return type(value) is float


def is_on_the_edge(trial: Trial) -> bool:
    """Tells a result such as 2.675, which a right program may round either way."""
    result = trial.outcome.unviewed
    if type(result) is not float or trial.view == WHOLE:
        return False
    return not all(is_same(viewer(*trial.view)(result * (1 + error)), trial.outcome.answer) for error in (-1e-9, 1e-9))
