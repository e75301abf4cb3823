"""Reads what the examples of a class do: their kinds of step, their arguments, and the liberties that they take."""
from __future__ import annotations

import ast
import itertools
from collections import defaultdict
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

from ..scripts import compiled
from ..source import names_bound_by
from .clues import Clues
from .liberties import NEGATIVE, NEVER_FAIR, Done, Liberty, Stage, answer_in, execute
from .script_cases import Script
from .signature import Call
from .solution import Solution
from .templates import CONSTRUCTOR, Label, Splitter, Template, Unsuitable

MOST_STEPS = 200_000  # of one statement of an example
LONGEST_LOOP = 100  # that is read pass by pass
ANYTHING = object()


class Repertoire:
    def __init__(self, definition: ast.ClassDef, solution: Solution, clues: Clues) -> None:
        self.definition, self.solution, self.clues = definition, solution, clues
        self.names = solution.watched()
        self.templates: Dict[Template, bool] = {}  # and whether each ever changes an object
        self.showing: Set[Template] = set()  # those that show something
        self.accepted: Dict[str, List[Call]] = defaultdict(list)  # by callee
        self.refused: Dict[str, List[Call]] = defaultdict(list)
        self.liberties: Set[Liberty] = {NEGATIVE} if clues.allows_negatives() else set()
        self.orders: Set[Tuple[str, str]] = set()
        self.refusals: List[Done] = []
        self.variables: List[str] = []  # that the examples have for objects
        self.most_steps = 0  # that one statement takes

    def read(self, script: Script) -> None:
        self.stage = Stage(self.solution, self.names, self.clues)
        self.bound = set().union(*script.binds)
        examples = script.examples
        for i in script.indices:
            example = examples.examples[i]
            for statement in examples.uses.trees[i].body:
                if script.is_loose(i):
                    self.pass_over(statement)
                else:
                    self.read_statement(statement, example.source)
        self.liberties -= NEVER_FAIR

    def read_statement(self, statement: ast.stmt, source: str) -> None:
        splitter = self.splitter(source)
        if isinstance(statement, ast.For) and self.read_loop(statement, splitter, source):
            return
        for part, expected in parts_of(statement):
            try:
                template, fillings, target = self.splitter(source).split(part)
                step = template.step(fillings, target)
                compiled(step.source)
            except (Unsuitable, SyntaxError):
                self.pass_over(part)
                continue
            done = self.stage.run(step, MOST_STEPS)
            if target and type(self.stage.names.get(target)) is not splitter.own_class and not done.result.raised:
                del self.stage.pasts[target]
            elif expected is ANYTHING or answer_in(done.result.printed) == expected:
                self.learn(done)

    def splitter(self, source: str) -> Splitter:
        return Splitter(self.definition, source, self.stage.names, self.bound & self.stage.names.keys())

    def read_loop(self, loop: ast.For, splitter: Splitter, source: str) -> bool:
        """Reads each pass as statements of their own, if the loop goes through plain values."""
        is_range = isinstance(loop.iter, ast.Call) and getattr(loop.iter.func, "id", "") == "range"
        is_plain = all(map(splitter.is_value, getattr(loop.iter, "args") if is_range else [loop.iter]))
        if not is_plain or loop.orelse or any(isinstance(node, (ast.Break, ast.Continue)) for node in ast.walk(loop)):
            return False
        values = eval(compiled(ast.Expression(loop.iter), "eval"), self.stage.names)
        if len(values) > LONGEST_LOOP:
            return False
        assignment = ast.copy_location(ast.Assign([loop.target], ast.Name("<item>", ast.Load())), loop)
        self.bound |= names_bound_by(assignment)
        for value in values:
            self.stage.names["<item>"] = value
            self.pass_over(ast.fix_missing_locations(assignment))
            for statement in loop.body:
                self.read_statement(statement, source)
        return True

    def pass_over(self, statement: ast.stmt) -> None:
        """Runs a statement only for the sake of those that follow."""
        self.solution.meter.reset(MOST_STEPS)
        execute(compiled(ast.Interactive([statement])), self.stage.names)
        self.stage.look()

    def learn(self, done: Done) -> None:
        step = done.step
        self.templates[step.template] = self.templates.get(step.template, False) or done.changes
        self.liberties |= done.liberties | {("way", way) for way in done.ways}
        self.showing |= {step.template} if done.result.printed else set()
        self.orders |= done.orders
        self.variables += [step.target] if step.target else []
        self.most_steps = max(self.most_steps, MOST_STEPS - self.solution.meter.left)
        self.refusals += [done] if done.result.raised else []
        for callee, call in step.calls:
            (self.refused if done.result.raised else self.accepted)[callee].append(call)

    def samples_for(self, callee: str) -> List[Call]:
        """Methods that take one text under the same name, as encode and decode do, share their examples."""
        own = self.accepted[callee]
        if not own or [type(value) for value in own[0].named.values()] != [str] or callee == CONSTRUCTOR:
            return own
        calls = [call for each in sorted(self.accepted) if each != CONSTRUCTOR for call in self.accepted[each]]
        return own + [call for call in calls if call.named.keys() == own[0].named.keys()]

    def labels(self, binders: Dict[str, ast.stmt]) -> Dict[str, List[str]]:
        """Gives for each label of the examples those that are defined with it, on one line or on neighbouring lines."""
        calls = itertools.chain(*self.accepted.values(), *self.refused.values())
        names = {value.name for call in calls for value in call.named.values() if isinstance(value, Label)}
        families: List[List[str]] = []
        last_line: Optional[int] = None
        for line, name in sorted((getattr(binders.get(name), "lineno", 0), name) for name in names):
            if last_line is None or line > last_line + 1:
                families.append([])
            families[-1].append(name)
            last_line = line
        return {name: family for family in families for name in family}


def parts_of(statement: ast.stmt) -> Iterator[Tuple[ast.stmt, Any]]:
    """Yields each thing that a statement looks at. Of `stack.pop() == 3` that is the call, which must then give the 3."""
    if not isinstance(statement, (ast.Expr, ast.Assert)):
        yield statement, ANYTHING
        return
    whole = statement.value if isinstance(statement, ast.Expr) else statement.test
    is_split = isinstance(whole, ast.Tuple) and not any(isinstance(node, ast.Starred) for node in whole.elts)
    for node in getattr(whole, "elts") if is_split else [whole]:
        expected = True if isinstance(statement, ast.Assert) else ANYTHING
        if isinstance(node, ast.Compare) and [type(test) for test in node.ops] == [ast.Eq]:
            try:
                node, expected = node.left, ast.literal_eval(node.comparators[0])
            except (ValueError, TypeError):
                pass  # it compares with another object
        yield ast.copy_location(ast.Expr(node), node), expected
