"""Runs a teacher's examples as doctest does, where a case is more than one call, as it is for a class."""
from __future__ import annotations

import sys
from contextlib import contextmanager
from types import CodeType
from typing import Any, Callable, Dict, Iterable, Iterator, List

from . import Message
from .output import Output

EXAMPLE = "<example>"


def compiled(source: Any, mode: str = "single") -> CodeType:
    """Annotations are not evaluated, as this file has said."""
    code: CodeType = compile(source, EXAMPLE, mode)
    return code


def with_given(names: Dict[str, Any], given: str) -> Dict[str, Any]:
    """Adds the helpers and values that the examples use. A class of the learner's own stays in place of the teacher's."""
    joined = dict(names)
    exec(compiled(given, "exec"), joined)
    joined.update((name, value) for name, value in names.items() if isinstance(value, type))
    return joined


class GivenClasses:
    """Lets the learner's code use a class such as Node without defining it."""

    def __init__(self, learners_names: Dict[str, Any]) -> None:
        self.learners_names = learners_names
        self.names = {"__name__": learners_names["__name__"]}

    def define(self, given: str) -> None:
        exec(compiled(given, "exec"), self.names)
        self.learners_names.update((name, value) for name, value in self.names.items()
                                   if isinstance(value, type) and value.__module__ == self.names["__name__"])

    def meet_the_learners_code(self) -> None:
        """Their methods may use the class or the function that the learner has written."""
        self.names.update((name, value) for name, value in self.learners_names.items()
                          if name not in self.names or isinstance(value, type))


@contextmanager
def keeping_classes(names: Dict[str, Any]) -> Iterator[None]:
    """Takes back what a script does to a class, as in `Account.rate = 0.1`, so that the next starts afresh."""
    own = [kind for kind in names.values() if type(kind) is type and kind.__module__ == names["__name__"]]
    before = {kind: dict(vars(kind)) for kind in own}
    try:
        yield
    finally:
        for kind, attributes in before.items():
            for name, value in list(vars(kind).items()):
                if name not in attributes:
                    delattr(kind, name)
                elif value is not attributes[name]:
                    setattr(kind, name, attributes[name])


def run_script(steps: Iterable[CodeType], names: Dict[str, Any], output: Output,
               describe: Callable[[BaseException], Message]) -> List[Message]:
    """Tells of each step all that it printed, the part of that which shows its value, and any error."""
    results: List[Message] = []
    start = 0

    def display(value: object) -> None:
        if value is not None:
            names["_"], text = value, repr(value)
            results[-1]["shown"] += text + "\n"
            print(text)

    sys.displayhook = display
    for code in steps:
        results.append({"shown": ""})
        try:
            exec(code, names)
        except BaseException as error:
            results[-1]["error"] = describe(error)
            if not isinstance(error, Exception):
                break
        finally:
            results[-1]["printed"], start = output.peek(start)
    return results
