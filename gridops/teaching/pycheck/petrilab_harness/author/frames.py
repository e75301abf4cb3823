"""Makes a frame of an example that is more than one call with plain values: its statements, with holes for its inputs.

`reverse(Link(1, Link(2)))` has a hole for the list [1, 2], and `keep([3, 4], lambda x: x > 3)` has one for [3, 4].
"""
from __future__ import annotations

import ast
import builtins
from functools import partial
from random import Random
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple, Union

from ..scripts import compiled
from .clues import Clues, names_in
from .given import is_data
from .holes import Hole, LiteralFinder, arguments_of, calls_of, is_written_out
from .liberties import Result, answer_in, code_of, execute
from .script_cases import Script
from .shapes import texts_in
from .signature import Call, Signature
from .solution import OutOfSteps, Solution
from .stand_ins import stand_ins_for
from .structures import objects_in, structures_of
from .trials import STOPPED

MOST_EXAMPLES, WITH_STAND_INS = 20, 2
MOST_HOLES = 6
MOST_WORK = 20_000  # steps of the solution, for one statement
MOST_STEPS = 10  # which are as many as a verdict writes out
PROBES, LARGEST_PROBE = 32, 8
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)

Step = Union[str, Hole]  # a statement, or a hole that stands for a whole assignment


class Frame(NamedTuple):
    steps: List[List[Union[str, Hole]]]  # each a statement, in pieces
    example: Call  # with a value for each hole
    verdict: Optional[bool]  # that the last step must give, if it is a test of the result

    def structures(self) -> List[str]:
        """Names the holes that stand for a whole assignment."""
        return [step[0].name for step in self.steps if len(step) == 1 and isinstance(step[0], Hole)]

    def sources(self, call: Call) -> List[str]:
        return ["".join(piece if isinstance(piece, str) else piece.spelt(call.named[piece.name]) for piece in step)
                for step in self.steps]


def source_of(step: Step) -> str:
    return step if isinstance(step, str) else step.spelt(step.value)


def cut_at(source: str, node: ast.AST) -> Tuple[str, str]:
    """Returns the text before a node, and that after it."""
    lines, text = source.encode().splitlines(keepends=True), source.encode()
    start = sum(map(len, lines[:getattr(node, "lineno") - 1])) + getattr(node, "col_offset")
    end = sum(map(len, lines[:getattr(node, "end_lineno") - 1])) + getattr(node, "end_col_offset")
    return text[:start].decode(), text[end:].decode()


def statements_in(source: str) -> List[str]:
    body = ast.parse(source).body
    is_compound = len(body) == 1 and hasattr(body[0], "body")
    return [source.rstrip()] if is_compound else [ast.get_source_segment(source, each) or "" for each in body]


def looked_at(source: str) -> str:
    """Leaves only f(x) of `assert f(x) == 3`, since the 3 is right for no other x."""
    statement = ast.parse(source).body[0]
    node = statement.test if isinstance(statement, ast.Assert) else statement
    node = node.value if isinstance(node, ast.Expr) else node
    if isinstance(node, ast.Compare) and [type(test) for test in node.ops] == [ast.Eq]:
        node = node.left if is_data(answer_in(ast.get_source_segment(source, node.comparators[0]) or "")) else node
    text = ast.get_source_segment(source, node) or source
    return f"({text})" if "\n" in text and isinstance(node, ast.expr) else text


def allows_several(node: ast.AST) -> bool:
    """Tells `f(x) in (0, 2)` and `abs(f(x) - 3) < 0.1`, whose right results are known for that x alone."""
    if isinstance(node, ast.Compare):
        is_a_choice = isinstance(node.ops[0], ast.In) and not is_written_out(node.left)
        if is_a_choice or any(isinstance(test, ORDERINGS) for test in node.ops):
            return True
    parts = [] if isinstance(node, ast.Lambda) else ast.iter_child_nodes(node)
    return isinstance(node, ast.Or) or any(map(allows_several, parts))


def steps_of(script: Script) -> Iterator[List[Step]]:
    """Yields each example, after the statements that lead to it."""
    for index in sorted(script.checked):
        sources = [source for i in script.leading_to(index) for source in statements_in(script.examples.examples[i].source)]
        if sources and not script.is_loose(index):
            yield [*sources[:-1], looked_at(sources[-1])]


class Framer:
    def __init__(self, solution: Solution, signature: Signature, given: Set[str], clues: Clues) -> None:
        """Is told which names of the teacher's file a student's code will have."""
        self.function, self.names, self.meter = solution.name, solution.watched(), solution.meter
        self.signature, self.given, self.clues = signature, given, clues
        self.is_a_class = isinstance(self.names[self.function], type)  # whose texts often name each other, and so stay

    def frames_of(self, scripts: List[Script]) -> Iterator[Frame]:
        """Those of the examples as they are come first."""
        examples = [steps for script in scripts for steps in steps_of(script)][:MOST_EXAMPLES]
        for frame in filter(None, map(self.frame_of, examples)):
            yield from self.with_a_repeat(frame)
        others = [other for steps in examples[:WITH_STAND_INS] for other in self.with_stand_ins(steps)]
        yield from filter(None, map(self.frame_of, filter(self.can_run, others)))

    def with_stand_ins(self, steps: List[Step]) -> Iterator[List[Step]]:
        if not any(map(self.is_calling, steps)):
            return
        place = self.last_use_in(steps)
        source, names = source_of(steps[place]), self.names_after(steps[:place])
        for argument in (each for call in calls_of(self.function, ast.parse(source))[:1] for each in call.args):
            for stand_in in stand_ins_for(value_of(argument, names), self.clues):
                yield [*steps[:place], stand_in.join(cut_at(source, argument)), *steps[place + 1:]]

    def with_a_repeat(self, frame: Frame) -> Iterator[Frame]:
        """A function that the exercise has made must be right the second time, too."""
        yield frame
        call = getattr(ast.parse(frame.sources(frame.example)[-1]).body[0], "value", None)
        callee = getattr(getattr(call, "func", None), "id", self.function)
        if callee not in self.names and callee not in vars(builtins):
            yield frame._replace(steps=frame.steps + frame.steps[-1:])

    def frame_of(self, steps: List[Step]) -> Optional[Frame]:
        result, last = self.result_of(steps), ast.parse(source_of(steps[-1]))
        has_an_answer = bool(result.printed or result.raised) and result.raised not in STOPPED
        if not has_an_answer or allows_several(last) or not any(map(self.is_calling, steps)):
            return None
        steps = self.shortened(self.with_structures(steps))
        pieces, named = self.pieces_of(steps)
        if not named or len(steps) > MOST_STEPS:
            return None
        answer = answer_in(result.printed)
        verdict = answer if isinstance(answer, bool) and self.is_a_test(last) else None
        return Frame(pieces, Call(named, tuple(named)), verdict)

    def is_a_test(self, last: ast.Module) -> bool:
        node = getattr(last.body[0], "value", None)
        callee = getattr(getattr(node, "func", None), "id", "")
        return isinstance(node, ast.Compare) or callee in self.names.keys() - {self.function}

    def is_calling(self, step: Step) -> bool:
        return isinstance(step, str) and self.function in names_in(ast.parse(step))

    def last_use_in(self, steps: List[Step]) -> int:
        return max(i for i, step in enumerate(steps) if self.is_calling(step))

    def run(self, step: Step, names: Dict[str, Any]) -> Result:
        self.meter.reset(MOST_WORK)
        return execute(code_of(source_of(step)), names)

    def names_after(self, steps: List[Step]) -> Dict[str, Any]:
        names = dict(self.names)
        for step in steps:
            self.run(step, names)
        return names

    def result_of(self, steps: List[Step]) -> Result:
        return self.run(steps[-1], self.names_after(steps[:-1]))

    def shortened(self, steps: List[Step]) -> List[Step]:
        """Leaves out what makes no difference, but for the last use of the exercise, which may be meant to make none."""
        result, last_use = self.result_of(steps), self.last_use_in(steps)
        for i in reversed(range(len(steps) - 1)):
            shorter = steps[:i] + steps[i + 1:]
            may_go = i != last_use and isinstance(steps[i], str)
            if may_go and self.result_of(shorter) == result and self.can_run(shorter[:-1]):
                steps = shorter
        return steps

    def can_run(self, steps: List[Step]) -> bool:
        names = dict(self.names)
        return not any(self.run(step, names).raised for step in steps)

    def with_structures(self, steps: List[Step]) -> List[Step]:
        """Has each linked list, tree or list of records made anew, just before the last use of the exercise."""
        result = self.result_of(steps)
        for parameter in self.signature.positional:
            place = self.last_use_in(steps)
            changed = self.with_structure(steps[:place], steps[place:], parameter)
            steps = changed if changed and self.result_of(changed) == result else steps
        return steps

    def with_structure(self, before: List[Step], after: List[Step], parameter: str) -> Optional[List[Step]]:
        source, names = source_of(after[0]), self.names_after(before)
        calls = calls_of(self.function, ast.parse(source))
        argument = arguments_of(calls[0], self.signature).get(parameter) if len(calls) == 1 else None
        if not isinstance(argument, (ast.Name, ast.Call, ast.List, ast.Tuple)):
            return None
        used = {name for step in after for name in names_in(ast.parse(source_of(step)))}
        variable = getattr(argument, "id", "the_" + parameter if parameter in used | names.keys() else parameter)
        value = value_of(argument, names)
        if shares_parts(value, [names[name] for name in used & names.keys() - {variable}]):
            return None
        at_hand = self.given | names.keys() - self.names.keys()
        holes = [Hole(parameter, each.values, partial(each.assignment, variable))
                 for each in structures_of(value, self.clues) if each.kind.__name__ in at_hand]
        after = [variable.join(cut_at(source, argument)), *after[1:]]
        safe = [hole for hole in holes if len(holes) == 1 or self.copes_with(before, hole, after)]
        return [*before, (safe or holes)[0], *after] if holes else None

    def copes_with(self, before: List[Step], hole: Hole, after: List[Step]) -> bool:
        """A solution that crashes on some shapes of tree was not written for them."""
        labels = [Random(seed).choices(hole.value, k=seed % LARGEST_PROBE + 1) for seed in range(PROBES)]
        return all(self.can_run([*before, hole._replace(value=each), *after]) for each in labels)

    def pieces_of(self, steps: List[Step]) -> Tuple[List[List[Union[str, Hole]]], Dict[str, Any]]:
        """Cuts each statement at its holes. Returns the example's values too."""
        trees = [ast.parse(source_of(step)) for step in steps]
        finder = LiteralFinder(self.function, self.signature, trees, self.names_after(steps[:-1]))
        named = {step.name: step.value for step in steps if isinstance(step, Hole)}
        all_pieces: List[List[Union[str, Hole]]] = []
        for step, tree in zip(steps, trees):
            holes: Dict[ast.expr, Hole] = {}
            literals = [] if isinstance(step, Hole) else list(finder.literals_in(tree))
            for node, hole, is_beside_the_result in sorted(literals, key=lambda each: each.is_beside_the_result):
                if is_beside_the_result:
                    holes.update({node: twin for twin in holes.values() if twin.value == hole.value})
                elif len(named) < MOST_HOLES and not (self.is_a_class and texts_in(hole.value)):
                    holes[node] = hole._replace(name=unused(hole.name, named))
                    named[holes[node].name] = hole.value
            all_pieces.append(cut_up(step, holes) if isinstance(step, str) else [step])
        return all_pieces, named


def value_of(node: ast.expr, names: Dict[str, Any]) -> Any:
    try:
        return eval(compiled(ast.Expression(node), "eval"), names)
    except (Exception, OutOfSteps):  # as when it is inside a comprehension, and uses its variable
        return None


def shares_parts(value: Any, others: List[Any]) -> bool:
    parts = set(map(id, objects_in(value)))
    return any(id(part) in parts for other in others for part in objects_in(other))


def unused(name: str, named: Dict[str, Any]) -> str:
    return next(each for each in [name, *(f"{name}{number}" for number in range(2, MOST_HOLES + 2))] if each not in named)


def cut_up(source: str, holes: Dict[ast.expr, Hole]) -> List[Union[str, Hole]]:
    pieces: List[Union[str, Hole]] = []
    for node in sorted(holes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        source, after = cut_at(source, node)
        pieces = [holes[node], after, *pieces]
    return [source, *pieces]
