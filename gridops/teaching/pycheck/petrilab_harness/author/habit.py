"""Describes one thing that is true of the arguments of every example."""
from __future__ import annotations

from typing import Any, Callable, Dict, List, NamedTuple, Optional, Tuple

Named = Dict[str, Any]  # the arguments of a call


class Habit(NamedTuple):
    names: Tuple[str, ...]  # of the parameters that it is about
    test: Callable[..., Any]
    is_firm: bool = False
    is_stated: bool = False
    is_suggested: bool = False  # it is kept if the solution's results depend on it
    is_of_size: bool = False
    is_a_limit: bool = False  # that only keeps the work small
    is_of_characters: bool = False  # it is about which characters a text has, and where
    allows_the_evident: bool = False  # an input may break it, if nobody could doubt the answer
    words: str = ""  # for the teacher, if the sizes and values of the cases do not show it
    mend: Optional[Callable[..., Any]] = None  # gives the first parameter a value that keeps it

    def values_in(self, named: Named) -> Optional[List[Any]]:
        return [named[name] for name in self.names] if all(name in named for name in self.names) else None

    def holds(self, named: Named) -> bool:
        values = self.values_in(named)
        try:
            return values is None or bool(self.test(*values))
        except (TypeError, IndexError, ValueError):
            return True  # it is about values of another type
