"""Calls a solution on one input, and says whether two outcomes would get the same verdict."""
from __future__ import annotations

import math
from typing import Any, Callable, FrozenSet, List, NamedTuple, Optional, Set

from .. import FILENAME, Message
from ..calls import invoke, viewer
from ..limits import set_last_resort, set_timer
from ..output import Output
from .accepting import Accept
from .shapes import NUMBERS, copy_of
from .signature import Call
from .uses import WHOLE, View

# What a call raises if it was stopped, for taking too many steps, seconds or bytes, or if its answer cannot be kept.
STOPPED = {"OutOfSteps", "TooSlow", "MemoryError", "RecursionError", "NotData", "TooLarge"}
FIRST_CHARACTER = 1 << 16  # among the ways of a trial


class Risks:
    """Numbers each thing that might end Python. If one does, Petrilab starts again, and says which to leave out."""

    def __init__(self, send: Callable[[Message], int], fatal: Set[int]) -> None:
        self.send, self.fatal = send, fatal
        self.count = 0

    def dare(self) -> bool:
        self.count += 1
        self.send({"running": self.count})
        return self.count not in self.fatal


class Outcome(NamedTuple):
    answer: Any = None  # seen through the view
    raised: str = ""  # the type of any exception
    line: int = 0  # that raised it, if the solution did so itself
    unviewed: Any = None


class Trial(NamedTuple):
    call: Call
    view: View
    outcome: Outcome
    answer: str  # as text
    ways: FrozenSet[int]
    wraps: FrozenSet[int]
    steps: int
    is_large: bool = False  # so that a right program may be too slow for it

    def branches(self) -> FrozenSet[int]:
        """Leaves out the ways that stand for characters of the answer."""
        return frozenset(way for way in self.ways if way < FIRST_CHARACTER)


class Manner(NamedTuple):
    """Says what the result of a call is."""

    result: str  # returns, prints or changes
    changed: str  # the parameter, for changes
    output: Output
    accept: Optional[Accept]

    def observe(self, function: Any, call: Call, view: View, seconds: float) -> Outcome:
        values = copy_of(list(call.named.values()))
        try:
            try:
                set_last_resort(seconds + 2)
                set_timer(seconds)
                result = invoke(function, values, call.keywords)
                if self.result == "changes":
                    result = values[list(call.named).index(self.changed)]
                answer = result if view == WHOLE else viewer(*view)(result)
            finally:
                set_timer(0)
                set_last_resort(0)
                printed = self.output.take()
        except BaseException as error:
            return Outcome(raised=type(error).__name__, line=line_of(error))
        return Outcome(printed if self.result == "prints" else answer, unviewed=result)

    def accepts(self, answer: Any, call: Call, known: Any) -> bool:
        def test() -> bool:
            return self.accept is not None and self.accept(answer, call, known)

        return self._replace(result="returns").observe(test, Call({}, ()), WHOLE, 1).answer is True

    def passes(self, got: Outcome, want: Outcome, call: Call) -> bool:
        if got.raised or want.raised:
            return got.raised == want.raised
        if self.result == "prints":
            return lines_of(got.answer) == lines_of(want.answer)
        return is_same(got.answer, want.answer) or self.accept is not None and self.accepts(got.answer, call, want.answer)


def line_of(error: BaseException) -> int:
    line, step = 0, error.__traceback__
    while step is not None:
        line = step.tb_lineno if step.tb_frame.f_code.co_filename == FILENAME else 0
        step = step.tb_next
    return line


def lines_of(printed: str) -> List[str]:
    return [line.rstrip() for line in printed.rstrip().split("\n")]


def is_same(got: Any, want: Any) -> bool:
    """Is a little more lenient than the verdict, so that no change counts as caught which a student could get away with."""
    try:
        if type(got) in NUMBERS and type(want) is float:
            return math.isclose(got, want, rel_tol=1e-8, abs_tol=1e-11)
        if got == want:
            return True
        if isinstance(want, dict) and isinstance(got, dict):
            return got.keys() == want.keys() and all(is_same(got[key], want[key]) for key in want)
        are_sequences = isinstance(want, (list, tuple)) and type(got) is type(want)
        return are_sequences and len(got) == len(want) and all(map(is_same, got, want))
    except (ValueError, OverflowError, RecursionError):  # arrays, huge numbers and endless lists do not compare
        return False
