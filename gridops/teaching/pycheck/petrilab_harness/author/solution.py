"""Runs a copy of the teacher's solution that counts its steps, and tells which way it went.

Steps, unlike seconds, are the same on every computer, so the same set always gives the same handout.
"""
from __future__ import annotations

import __future__
import ast
import copy
import pickle
from types import FunctionType
from typing import Any, Callable, Dict, List, Set

from .. import FILENAME, source
from ..needs import Names, reached_from

# No Python text can spell these names, so none of the teacher's can clash with them.
STEP, TEST, INDEX = "<step>", "<test>", "<index>"
# This stands among the numbers of the tests for the end of the function, where it has no return.
FELL_OFF = 0
LONGEST_TABLE = 300  # parts of a constant that is worth changing


class OutOfSteps(BaseException):
    """It is no Exception, so that "except Exception" lets it through."""


class Meter:
    def __init__(self) -> None:
        self.reset(0)

    def reset(self, steps: int) -> None:
        self.left = steps
        self.ways: Set[int] = set()  # the number of each test that was true, and its negative if it was false
        self.wraps: Set[int] = set()  # the number of each index that was worked out, and came to less than 0

    def step(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise OutOfSteps
        return True

    def test(self, value: Any, number: int) -> Any:
        self.ways.add(number if value else -number)
        return value

    def index(self, container: Any, index: Any, number: int) -> Any:
        if type(index) is int and index < 0 and isinstance(container, (list, str, tuple)):
            self.wraps.add(number)
        return index


class Solution:
    """Is a function or a class, with the helpers and constants of the file that it uses."""

    def __init__(self, name: str, statements: List[ast.stmt], names: Dict[str, Any]) -> None:
        self.name, self.names = name, names
        definitions = definitions_in(statements)
        reached = reached_from([name], {each: Names(definition).used for each, definition in definitions.items()})
        self.parts = sorted((definitions[each] for each in reached & definitions.keys()), key=lambda part: part.lineno)
        self.uses = reached & definitions.keys()
        self.meter = Meter()
        checks = [node for part in self.parts for node in ast.walk(part) if isinstance(node, (ast.Raise, ast.Assert))]
        self.deliberate_lines = {line for node in checks for line in range(node.lineno, (node.end_lineno or 0) + 1)}

    def entry(self, names: Dict[str, Any]) -> Callable[..., Any]:
        """Returns what an input is given to, among the names of the solution or of a changed one."""
        function: Callable[..., Any] = names[self.name]
        return function

    def tree(self) -> ast.Module:
        return ast.Module(pickle.loads(pickle.dumps(self.parts)), [])

    def watched(self) -> Dict[str, Any]:
        tree = self.tree()
        Watcher().visit(tree)
        for part in tree.body:
            if isinstance(part, ast.FunctionDef) and part.name == self.name:
                part.body.append(located(ast.Expr(hook(TEST, part, ast.Constant(True), ast.Constant(FELL_OFF))), part))
        count_steps(tree)
        return self.load(tree)

    def load(self, tree: ast.Module, **others: Any) -> Dict[str, Any]:
        """Returns the names of the file, with those of the tree in place of the teacher's."""
        names = {**self.names, **others, STEP: self.meter.step, TEST: self.meter.test, INDEX: self.meter.index}
        self.meter.reset(100_000)
        exec(compile(tree, FILENAME, "exec", __future__.annotations.compiler_flag, dont_inherit=True), names)
        for part in self.parts:
            if isinstance(part, ast.FunctionDef) and isinstance(names.get(part.name), FunctionType):
                attributes = getattr(self.names.get(part.name), "__dict__", {})  # that the file sets, as in f.calls = 0
                names[part.name].__dict__ = {**attributes, **vars(names[part.name])}
        return names


def definitions_in(statements: List[ast.stmt]) -> Dict[str, ast.stmt]:
    """Finds the functions, the classes, and the small constants that no other statement touches."""
    definitions: Dict[str, ast.stmt] = {**source.functions_in(statements)}
    others = [statement for statement in statements if not isinstance(statement, (ast.FunctionDef, ast.ClassDef))]
    touched = {node.id for statement in others if not is_constant(statement)
               for node in ast.walk(statement) if isinstance(node, ast.Name)}
    for statement in filter(is_constant, others):
        bound = source.names_bound_by(statement)
        if len(bound) == 1 and not bound & touched:
            definitions[bound.pop()] = statement
    return definitions


def is_constant(statement: ast.stmt) -> bool:
    if not isinstance(statement, (ast.Assign, ast.AnnAssign)) or statement.value is None:
        return False
    parts = list(ast.walk(statement.value))
    return len(parts) <= LONGEST_TABLE and not any(isinstance(part, (ast.Name, ast.Call)) for part in parts)


def located(node: Any, place: ast.AST) -> Any:
    return ast.fix_missing_locations(ast.copy_location(node, place))


def hook(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    call: ast.expr = located(ast.Call(ast.Name(name, ast.Load()), list(arguments), []), place)
    return call


def count_steps(tree: ast.AST) -> None:
    """A step is a call of a function, or one pass of a loop."""
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
            node.body.insert(0, located(ast.Expr(hook(STEP, node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, hook(STEP, node.iter))


class Watcher(ast.NodeTransformer):
    """Has each test and each index reported to the meter."""

    def __init__(self) -> None:
        self.count = 0

    def number(self) -> ast.expr:
        self.count += 1
        return ast.Constant(self.count)

    def tested(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            test.values = [self.tested(value) for value in test.values]
            return test
        return hook(TEST, test, test, self.number())

    def visit(self, node: Any) -> Any:
        container = copy.deepcopy(node.value) if isinstance(node, ast.Subscript) else None
        self.generic_visit(node)
        if isinstance(node, (ast.If, ast.While, ast.IfExp)):
            node.test = self.tested(node.test)
        elif isinstance(node, ast.comprehension):
            node.ifs = [self.tested(test) for test in node.ifs]
        elif isinstance(node, ast.Return) and isinstance(node.value, ast.BoolOp):
            node.value.values[:-1] = map(self.tested, node.value.values[:-1])
        elif container is not None and not any(isinstance(part, (ast.Call, ast.NamedExpr)) for part in ast.walk(container)):
            holder, field = index_of(node)
            index = getattr(holder, field)
            if isinstance(index, (ast.Name, ast.Subscript, ast.BinOp)) and not counts_from_the_end(index):
                setattr(holder, field, hook(INDEX, node, container, index, self.number()))
        return node


def index_of(node: ast.Subscript) -> Any:
    """Returns the node and the field that hold the index, which Python 3.8 wraps."""
    return (node.slice, "value") if type(node.slice).__name__ == "Index" else (node, "slice")


def counts_from_the_end(index: ast.expr) -> bool:
    return isinstance(getattr(index, "left", None), ast.UnaryOp)
