"""The teacher's own test of a result, for an exercise that has several right ones."""
from __future__ import annotations

from typing import Any, Dict, Set

from ..calls import invoke
from ..scripts import compiled
from .given import Giver
from .problems import Problem
from .shapes import copy_of
from .signature import Call


class Accept:
    """Runs as it will from a handout, where the exercise's function gives only the known answer of the case in hand."""

    def __init__(self, exercise: str, giver: Giver, exercises: Set[str]) -> None:
        self.exercise, self.name = exercise, "_accept_" + exercise
        self.line = giver.binders[self.name].lineno
        self.given = giver.give([self.name], exercises)
        others = sorted(self.given.withheld - {exercise})
        if others:
            raise Problem(self.line, f"{self.name} uses {others[0]}. Students can read {self.name}, so it must not use "
                                     "the solution of another exercise.")
        self.names: Dict[str, Any] = {"__name__": "submission"}
        exec(compiled(self.given.code, "exec"), self.names)
        self.asks_for_more = False  # than the answer for its own arguments

    def __call__(self, result: Any, call: Call, known: Any) -> bool:
        values = list(call.named.values())

        def solution(*arguments: Any, **keywords: Any) -> Any:
            self.asks_for_more |= [*arguments, *keywords.values()][:len(values)] != values
            return copy_of(known)

        self.names[self.exercise] = solution
        return bool(invoke(self.names[self.name], [result, *copy_of(values)], call.keywords))
