"""Finds the plain values in the statements of an example, in whose places others could stand."""
from __future__ import annotations

import ast
import builtins
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

from ..scripts import compiled
from ..source import names_bound_by
from .given import is_data
from .shapes import is_row, leaves
from .signature import Signature
from .structures import parameters_of

# The parts of a value that is written out, such as [10] * 12.
WRITTEN_OUT = (ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop,
               ast.Load)
# The values in these are code and no input, or else their place in the text depends on the version of Python.
KEPT_WHOLE = (ast.Lambda, ast.FunctionDef, ast.ClassDef, ast.JoinedStr)
SHOWING = vars(builtins).keys() - {"iter"}  # whose arguments say how a result is seen, as the 2 of round(x, 2) does
NAMELESS = "value"


class Hole(NamedTuple):
    name: str
    value: Any  # that the example has there
    spelt: Callable[[Any], str]  # as Python


class Literal(NamedTuple):
    node: ast.expr
    hole: Hole
    is_beside_the_result: bool  # so it follows an equal argument of the exercise, or stays as it is


def calls_of(function: str, tree: ast.AST) -> List[ast.Call]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == function]


def arguments_of(call: ast.Call, signature: Signature) -> Dict[str, ast.expr]:
    return signature.bind(call.args, {each.arg: each.value for each in call.keywords if each.arg}).named


class LiteralFinder:
    def __init__(self, function: str, signature: Signature, statements: List[ast.Module], names: Dict[str, Any]) -> None:
        self.function, self.names = function, names
        self.variables = {name for tree in statements for statement in tree.body for name in names_bound_by(statement)}
        self.parameters: Dict[object, str] = {}  # of the exercise, for each argument and each variable that is one
        for call in (call for statement in statements for call in calls_of(function, statement)):
            for parameter, argument in arguments_of(call, signature).items():
                self.parameters[getattr(argument, "id", argument)] = parameter

    def literals_in(self, node: ast.AST, name: str = NAMELESS) -> Iterator[Literal]:
        """A value is named after the parameter that it comes to, since the statement may say something of that."""
        if isinstance(node, KEPT_WHOLE):
            return
        places = dict(self.places_in(node, name))
        for child in ast.iter_child_nodes(node):
            child = child.value if isinstance(child, ast.keyword) else child
            hole = self.hole_at(child, places[child]) if child in places else None
            if hole is not None and isinstance(child, ast.expr):
                yield Literal(child, hole, any(calls_of(self.function, place) for place in places))
            else:
                yield from self.literals_in(child, places.get(child, name))

    def places_in(self, node: ast.AST, name: str) -> Iterator[Tuple[ast.AST, str]]:
        if isinstance(node, ast.Assign):
            variable = getattr(node.targets[0], "id", name)
            yield node.value, self.parameters.get(variable, name if isinstance(node.value, ast.Call) else variable)
        if not isinstance(node, ast.Call):
            return
        callee = getattr(node.func, "id", "")
        if callee in SHOWING and callee not in self.names:
            return
        own = parameters_of(self.names.get(callee)) if len(node.args) > 1 or name == NAMELESS else []
        for i, argument in enumerate(node.args):
            yield argument, self.parameters.get(argument, own[i] if i < len(own) else name)
        for keyword in node.keywords:
            yield keyword.value, keyword.arg or name

    def hole_at(self, node: ast.AST, name: str) -> Optional[Hole]:
        """A list that the teacher's file has under a name counts as written out."""
        is_a_named_list = isinstance(node, ast.Name) and node.id not in self.variables and is_row(self.names.get(node.id))
        if not isinstance(node, ast.expr) or not (is_a_named_list or is_written_out(node)):
            return None
        value = eval(compiled(ast.Expression(node), "eval"), dict(self.names))
        if isinstance(value, bytes):
            return Hole(name, list(value), lambda numbers: repr(bytes(number % 256 for number in numbers)))
        is_a_switch = value is None or isinstance(value, bool)
        return Hole(name, value, repr) if is_data(value) and not is_a_switch and leaves(value) else None


def is_written_out(node: ast.expr) -> bool:
    return all(isinstance(part, WRITTEN_OUT) for part in ast.walk(node))
