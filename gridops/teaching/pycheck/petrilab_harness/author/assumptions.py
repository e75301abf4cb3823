"""Tests an input against a line such as "Assume: `n > 0`", by which a teacher says what students need not handle."""
from __future__ import annotations

import ast
import copy
from functools import partial
from typing import Any, Dict, List, Optional

from ..main import Submission
from ..scripts import compiled
from .clues import names_in
from .problems import Problem, failure_of
from .signature import Call, spelt

SECONDS = 1.0


class Assumption:
    """It raises SyntaxError for a text that is no expression."""

    def __init__(self, text: str, file_names: Dict[str, Any]) -> None:
        tree = ast.parse(text.strip(), mode="eval")
        self.file_names = file_names
        self.names, self.code = names_in(tree), compiled(tree, "eval")

    def evaluate(self, arguments: Dict[str, Any]) -> bool:
        names = {name: self.file_names[name] for name in self.names & self.file_names.keys()}
        return bool(eval(self.code, {**names, **copy.deepcopy(arguments)}))

    def is_broken_by(self, arguments: Dict[str, Any]) -> bool:
        """It says nothing of a call that leaves out its parameter, or gives that another type."""
        try:
            return not self.evaluate(arguments)
        except (NameError, TypeError, AttributeError):
            return False
        except Exception:  # as `items[0] > 0` does with an empty list
            return True


def checked(text: str, author: Submission, function: ast.FunctionDef, examples: List[Call]) -> Assumption:
    """Refuses one with a slip in it, which would otherwise rule out nothing, or everything."""
    quoted = f"“Assume: `{text}`”"
    try:
        assumption = Assumption(text, author.names)
    except SyntaxError:
        raise Problem(function.lineno, f"{quoted} must hold a Python expression, such as `n > 0`.") from None
    replies = [author.guarded(partial(assumption.evaluate, call.named), SECONDS) for call in examples]
    if replies and all("error" in reply for reply in replies):
        raise Problem(function.lineno, f"{quoted} {failure_of(replies[0]['error'])}.")
    for call, reply in zip(examples, replies):
        if reply.get("value") is False:
            raise Problem(function.lineno, f"{quoted} is not true of the example {spelt(function.name, call):.200}.")
    return assumption


def of_a_precondition(text: str, author: Submission, examples: List[Call]) -> Optional[Assumption]:
    """Returns None unless it is Python, and true of every example."""
    try:
        assumption = Assumption(text, author.names)
    except SyntaxError:
        return None
    replies = [author.guarded(partial(assumption.evaluate, call.named), SECONDS) for call in examples]
    return assumption if replies and all(reply.get("value") for reply in replies) else None
