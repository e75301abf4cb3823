"""Varies the examples of a function that is given more than plain data, such as f(Fraction(1, 3)) or f([1, 2], lambda…)."""
from __future__ import annotations

import ast
import re
from random import Random
from typing import Any, Dict, Iterator, List, Set

from .. import Message
from .draw import Draw
from .fairness import kind_of
from .liberties import NOT_PLAIN, answer_in, code_of, execute
from .script_cases import Script
from .shapes import is_row
from .solution import Solution

ATTEMPTS, MOST_VARIANTS = 300, 100
MOST_STEPS = 2000
DIGIT = re.compile(r"(?<![A-Za-z_])\d")
SMALL_NUMBER = re.compile(r"(?<=, )\d\d?(?=[,)])")
KNOWN_BY_ITS_TEXT = re.compile(r"(datetime\.\w+|Fraction)\(")
MINUS = re.compile(r"-\d")
FLOAT = re.compile(r"""(?<![\d"'-])-?\d+\.\d""")  # whose binary digits go on and on


def variants_of(scripts: List[Script], solution: Solution) -> List[Message]:
    """Keeps those that go no new way through the solution, and whose answers are of the examples' kinds."""
    sources = [source for script in scripts for source in plain_calls(script, solution.name)]
    imports = [source for script in scripts for source in imports_of(script)]
    names, draw = solution.watched(), Draw(Random(solution.name), (1, 1), "any")
    for source in imports:
        execute(code_of(source), names)
    ways: Set[int] = set()
    kinds: Set[object] = set()
    for source in sources:
        kinds.add(kind_of_text(shown_by(source, names, solution)))
        ways |= solution.meter.ways
    has_negatives = any(map(MINUS.search, sources))
    steps: Dict[str, Message] = {}
    for _ in range(ATTEMPTS if sources else 0):
        source = varied(draw, draw.one_of(sources), has_negatives)
        shown = shown_by(source, names, solution)
        if kind_of_text(shown) in kinds - {None} and solution.meter.ways <= ways:
            steps[source] = {"source": source, "want": shown}
    before = [{"source": source, "unchecked": True} for source in imports]
    after = {"after": list(range(len(before)))} if before else {}
    new = [step for source, step in steps.items() if source not in sources]
    return [{"script": [*before, {**step, **after}]} for step in new[:MOST_VARIANTS]]


def varied(draw: Draw, source: str, has_negatives: bool) -> str:
    items = list_beside_a_function(source)
    if items:
        values = ast.literal_eval(items)
        return source.replace(items, repr([draw.one_of(values) for _ in range(draw.between(1, 6))]), 1)
    source = with_other_digits(draw, source) if draw.chance(0.5) else with_other_numbers(draw, source)
    if has_negatives and not MINUS.search(source) and draw.chance(0.3):
        return DIGIT.sub(r"-\g<0>", source, count=1)
    return source


def imports_of(script: Script) -> List[str]:
    return [script.examples.examples[i].source.rstrip() for i in script.indices if is_import(script, i)]


def is_import(script: Script, index: int) -> bool:
    return all(isinstance(each, (ast.Import, ast.ImportFrom)) for each in script.examples.uses.trees[index].body)


def plain_calls(script: Script, function: str) -> Iterator[str]:
    """Yields the examples that are one call of the function, and stand on their own."""
    for i in sorted(script.checked):
        source, body = script.examples.examples[i].source, script.examples.uses.trees[i].body
        call = getattr(body[0], "value", None) if len(body) == 1 and isinstance(body[0], ast.Expr) else None
        stands_alone = all(is_import(script, earlier) for earlier in script.leading_to(i)[:-1])
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == function and stands_alone:
            text = ast.get_source_segment(source, call) or ""
            if DIGIT.search(text) and not FLOAT.search(text) and takes_only_objects(call) or list_beside_a_function(text):
                yield text


def list_beside_a_function(source: str) -> str:
    """Returns the text of the list in a call such as keep([1, 2], lambda x: x > 1). Its items can come in any order."""
    arguments = getattr(ast.parse(source, mode="eval").body, "args", [])
    lists = [ast.get_source_segment(source, each) or "" for each in arguments if isinstance(each, ast.List)]
    has_function = any(isinstance(each, ast.Lambda) for each in arguments)
    return lists[0] if has_function and len(lists) == 1 and len(arguments) == 2 and is_a_filled_row(lists[0]) else ""


def is_a_filled_row(text: str) -> bool:
    value = answer_in(text)
    return is_row(value) and bool(value)


def takes_only_objects(call: ast.Call) -> bool:
    """Nothing is known of what a list, or a number beside the objects, may hold."""
    has_lists = any(isinstance(node, (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.Lambda)) for node in ast.walk(call))
    return len(call.args) == 1 and not call.keywords and isinstance(call.args[0], ast.Call) and not has_lists


def with_other_digits(draw: Draw, source: str) -> str:
    def other(digit: Any) -> str:
        is_first = not source[digit.start() - 1].isdigit() and source[digit.start() - 1] != "."
        return str(draw.between(is_first and digit[0] != "0", 9)) if draw.chance(0.7) else str(digit[0])

    return DIGIT.sub(other, source)


def with_other_numbers(draw: Draw, source: str) -> str:
    """Changes a few, since most changes to all of a date's numbers give no date."""
    return SMALL_NUMBER.sub(lambda number: str(draw.between(1, 59)) if draw.chance(0.3) else number[0], source)


def kind_of_text(shown: str) -> object:
    """Returns None for a result that cannot be a case."""
    answer = answer_in(shown)
    if answer is not NOT_PLAIN:
        return None if answer is None else kind_of(answer)
    known = KNOWN_BY_ITS_TEXT.match(shown)
    return known[0] if known else None


def shown_by(source: str, names: Dict[str, Any], solution: Solution) -> str:
    solution.meter.reset(MOST_STEPS)
    result = execute(code_of(source), dict(names))
    return "" if result.raised or result.printed != result.shown else result.shown
