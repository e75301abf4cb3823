"""Checks the examples of a docstring as doctest does, and notes each call of the exercise that they make."""
from __future__ import annotations

import ast
import doctest
import marshal
import random
from functools import partial
from typing import Any, Dict, List, NamedTuple, Optional

from .. import Message
from ..data import NotData, TooLarge, from_json, to_json
from ..main import Submission, describe
from ..output import MAX_PRINTED
from ..scripts import compiled, keeping_classes, run_script
from .problems import Problem, failure_of
from .signature import Call, Signature
from .uses import Site, Uses

SECONDS = 10  # for one example
MOST_CALLS = 40  # that are noted of one example
NOT_DATA = object()


class Noted(NamedTuple):
    """Is a call that an example made."""

    site: Site
    names: List[str]  # of its arguments
    call: Optional[Call]  # None if they are no plain data
    returned: Any  # as JSON, or NOT_DATA
    changed: List[str]  # the names of the arguments that it changed
    prints: bool


class Examples:
    def __init__(self, author: Submission, name: str, examples: List[doctest.Example], first_line: int) -> None:
        self.author, self.name, self.first_line = author, name, first_line
        self.examples = [example for example in examples if not example.options.get(doctest.SKIP)]
        self.uses = Uses(self.examples, name)
        self.results: List[Message] = []  # of each, as run_script gives them
        self.calls: List[Noted] = []

    def line_of(self, index: int) -> int:
        return self.first_line + self.examples[index].lineno

    def run(self, signature: Optional[Signature]) -> None:
        """Notes the calls too, if it is given the signature of a function."""
        random.seed(1)
        names = dict(self.author.names)
        for i, site in enumerate(self.uses.sites if signature else []):
            site.node.id = f"<site {i}>"
            names[site.node.id] = partial(self.spy, site, signature)
        with keeping_classes(self.author.names):
            for i, example in enumerate(self.examples):
                self.results.append(self.result_of(example, self.uses.trees[i], names))
                check(example, self.results[i], self.line_of(i))
        for site in self.uses.sites:
            site.node.id = self.name

    def result_of(self, example: doctest.Example, tree: ast.Module, names: Dict[str, Any]) -> Message:
        steps = (compiled(ast.Interactive(tree.body) if tree.body else example.source) for _ in range(1))
        reply = self.author.guarded(lambda: run_script(steps, names, self.author.output, describe), SECONDS)
        result: Message = reply["value"][0] if "value" in reply else {**reply, "shown": ""}
        return result

    def spy(self, site: Site, signature: Signature, /, *arguments: Any, **keywords: Any) -> Any:
        function = self.author.names[self.name]
        if len(self.calls) >= MOST_CALLS and self.calls[-MOST_CALLS].site.example == site.example:
            return function(*arguments, **keywords)
        given = signature.bind(arguments, keywords)
        call, before = snapshot(given), self.author.output.peek(0)
        returned = NOT_DATA
        try:
            returned = function(*arguments, **keywords)
            return returned
        finally:
            earlier = call.named if call else {}
            changed = [name for name, value in earlier.items() if as_json(value) != as_json(given.named[name])]
            prints = self.author.output.peek(0) != before
            self.calls.append(Noted(site, list(given.named), call, as_json(returned), changed, prints))


def as_json(value: object) -> Any:
    try:
        return to_json(value)
    except (NotData, TooLarge):
        return NOT_DATA


def snapshot(call: Call) -> Optional[Call]:
    """Returns the arguments as a student's code would be given them, or None if that is not as they are."""
    try:
        marshal.dumps(call.named)  # refuses a type that only looks like a list or a number
        named: Dict[str, Any] = dict(zip(call.named, from_json(to_json(list(call.named.values())))))
    except (NotData, TooLarge, ValueError, TypeError):
        return None
    return Call(named, call.keywords)


def check(example: doctest.Example, result: Message, line: int) -> None:
    error = result.get("error")
    expected = (example.exc_msg or "").partition(":")[0].strip().rpartition(".")[2]
    if error and error["type"] != expected:
        raise Problem(line, f"This example {failure_of(error)}.")
    is_cut_short = len(result["printed"].encode()) >= MAX_PRINTED
    if not error and (expected or not is_cut_short and not is_as_wanted(example, result["printed"])):
        said, got = (" ".join(text.split())[:200] or "nothing" for text in (expected or example.want, result["printed"]))
        raise Problem(line, f"This example says {said}, but the function gives {got}.")


def is_as_wanted(example: doctest.Example, printed: str) -> bool:
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
    return doctest.OutputChecker().check_output(example.want, printed, flags) or is_same_value(example.want, printed)


def is_same_value(text: str, other: str) -> bool:
    """Allows for other quotation marks, and for another order in a set or a dictionary."""
    try:
        value, other_value = ast.literal_eval(text.strip()), ast.literal_eval(other.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False
    return bool(value == other_value) and type(value) is type(other_value)


def is_abridged(example: doctest.Example, result: Message) -> bool:
    """Tells an example in which ... stands for a part of what is printed."""
    return "..." in example.want and "error" not in result and example.want.split() != result["printed"].split()
