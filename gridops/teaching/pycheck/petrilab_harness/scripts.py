"""Runs a teacher's examples as doctest does, where a case is more than one call, as it is for a class."""
from __future__ import annotations

import sys
from types import CodeType
from typing import Any, Callable, Dict, Iterable, List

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


def add_given_classes(names: Dict[str, Any], given: str) -> None:
    """Lets the learner's code use a class such as Node without defining it."""
    defined = {"__name__": names["__name__"]}
    exec(compiled(given, "exec"), defined)
    names.update((name, value) for name, value in defined.items()
                 if isinstance(value, type) and value.__module__ == names["__name__"])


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
