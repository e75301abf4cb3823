"""Gives the teacher what only they can judge: each kind of input on which Petrilab had to guess, and a few tiny cases."""
from __future__ import annotations

import re
from itertools import islice
from statistics import median
from typing import Callable, Dict, Iterator, List, Optional, Set, Tuple

from .. import Message
from ..calls import viewer
from .assumptions import Assumption
from .doubts import Doubt, doubts_of
from .search import Search
from .shapes import size_of
from .signature import spelt
from .trials import Trial
from .uses import WHOLE, View

MOST_ASKED = 6  # at a time
MOST_SHOWN = 8  # cases
MOST_COMPARED = 60  # inputs, for one question
LONGEST_SHOWN = 150  # characters, of a call and its answer


def smallest_of(trials: List[Trial], can_be_shown: Callable[[Trial], bool]) -> List[Trial]:
    """Finds the smallest case for each way through the solution, since a slip mostly shows on a tiny input."""
    firsts: Dict[object, Trial] = {}
    for trial in sorted(trials, key=lambda trial: size_of(list(trial.call.named.values()))):
        if not trial.outcome.raised and len(firsts) < MOST_SHOWN and can_be_shown(trial):
            firsts.setdefault((trial.branches(), min(trial.steps, 3)), trial)
    return list(firsts.values())


class Questioner:
    def __init__(self, search: Search, view: View, telling: Set[str]) -> None:
        """Is given the view that the examples have, and the keys of inputs that would expose a change which now passes."""
        self.telling = telling
        self.search, self.function, self.manner, self.view = search, search.solution.name, search.manner, view
        examples = [example.call.named for example in search.fairness.ordinary]
        self.doubts = doubts_of(examples, search.clues.says(r"\d\d"))
        self.rules = [Assumption(doubt.rule, {}) for doubt in self.doubts]
        self.usual_size = median(size_of(list(example.values()))[0] for example in examples)

    def questions(self, checked: List[Trial], unchecked: List[Trial]) -> List[Message]:
        """Puts first the guesses that could fail a right program."""
        first, then = [], []
        for doubt, rule in zip(self.doubts, self.rules):
            among_checked = list(self.breaking(rule, checked))
            if among_checked and doubt.matters_if_checked:
                first.append(self.question(doubt, among_checked, is_checked=True))
            elif not among_checked and doubt.matters_if_unchecked:
                then.append(self.question(doubt, list(self.breaking(rule, unchecked)), is_checked=False))
        return [question for question in first + then if question][:MOST_ASKED]

    def smallest(self, trials: List[Trial]) -> List[str]:
        return [self.shown(trial) for trial in smallest_of(trials, self.can_be_shown)]

    def breaking(self, rule: Assumption, trials: List[Trial]) -> Iterator[Trial]:
        return (trial for trial in trials if not trial.outcome.raised and rule.is_broken_by(trial.call.named))

    def question(self, doubt: Doubt, trials: List[Trial], is_checked: bool) -> Optional[Message]:
        """Shows an input that is like the examples in every other way, since a yes makes an example of it."""
        def oddness(trial: Trial) -> Tuple[float, ...]:
            named = trial.call.named
            count, _, magnitude = size_of(list(named.values()))
            doubts, habits = sum(rule.is_broken_by(named) for rule in self.rules), len(self.search.broken_by(trial))
            is_telling = trial.call.key in self.telling
            return doubts, not is_telling, habits, not trial.outcome.answer, abs(count - self.usual_size), magnitude

        short = list(islice(filter(self.can_be_shown, trials), MOST_COMPARED))
        if not short:
            return None
        trial = min(short, key=oddness)
        return {"kind": f"{doubt.subject} {doubt.words}", "promise": f"{doubt.subject} {doubt.promise}", "rule": doubt.rule,
                "checked": is_checked, "shown": self.shown(trial), "example": self.example(trial)}

    def can_be_shown(self, trial: Trial) -> bool:
        """Leaves out what would end a docstring, or what doctest would read in another way."""
        return len(self.shown(trial)) <= LONGEST_SHOWN and not re.search(r"\"{3}|'{3}|\.{3}|\t", self.example(trial))

    def answer(self, trial: Trial) -> object:
        if self.manner.result == "prints" or self.view == trial.view:  # a generator cannot be looked at twice
            return trial.outcome.answer
        return trial.outcome.unviewed if self.view == WHOLE else viewer(*self.view)(trial.outcome.unviewed)

    def shown(self, trial: Trial) -> str:
        verb = {"returns": "gives", "prints": "prints", "changes": f"leaves {self.manner.changed} as"}[self.manner.result]
        return f"{spelt(self.function, trial.call)} {verb} {self.answer(trial)!r}"

    def example(self, trial: Trial) -> str:
        call, answer, changed = trial.call, self.answer(trial), self.manner.changed
        if self.manner.result == "prints":
            lines = [line if line.strip() else "<BLANKLINE>" for line in str(answer).splitlines()]
            return "\n".join([f">>> {spelt(self.function, call)}", *lines])
        if self.manner.result == "changes":
            return "\n".join([f">>> {changed} = {call.named[changed]!r}", f">>> {spelt(self.function, call, changed)}",
                              f">>> {self.view.before}{changed}{self.view.after}", repr(answer)])
        source = f">>> {self.view.before}{spelt(self.function, call)}{self.view.after}"
        return source if answer is None else f"{source}\n{answer!r}"
