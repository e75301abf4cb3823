"""Takes a statement of a class's examples apart, so that it can be put together with other objects and values."""
from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any, Collection, Dict, List, NamedTuple, Optional, Sequence, Tuple, Union

from ..scripts import compiled
from .given import is_data
from .shapes import CONTAINERS, copy_of
from .signature import Call, Signature

CONSTRUCTOR = "__init__"
STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Delete)
# These have variables of their own, or parts whose place in the text depends on the version of Python.
TOO_INTRICATE = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.JoinedStr, ast.Starred)


@dataclass(frozen=True)
class Label:
    """Is a constant such as NORTH, whose value a student may choose."""

    name: str

    def __repr__(self) -> str:
        return self.name


class Operand(NamedTuple):
    """Is a place for an object of the class."""

    number: int  # the same wherever the statement has the same variable
    may_be_new: bool  # it is made on the spot in an example


class Values(NamedTuple):
    """Is a place for the arguments of a method, or for one value beside an operator."""

    callee: str


Part = Union[str, Operand, Values]
Filling = Union[str, Call]  # a variable, or else arguments, which in an Operand are for the constructor


class Template(NamedTuple):
    class_name: str
    parts: Tuple[Part, ...]
    binds: bool = False  # its value is an object, which gets a name
    is_chained: bool = False  # it goes on with what an operation gives, as str(clock + 5) does
    is_rigid: bool = False  # it has an argument that cannot be varied

    @property
    def places(self) -> List[Union[Operand, Values]]:
        return [part for part in self.parts if not isinstance(part, str)]

    def step(self, fillings: Sequence[Filling], target: str = "") -> Step:
        rest = iter(fillings)
        texts = [f"{target} = "] if self.binds else []
        kind = "= " * self.binds + "".join(part if isinstance(part, str) else "_" for part in self.parts)
        variables: List[str] = []
        calls = []
        for part in self.parts:
            filling = part if isinstance(part, str) else next(rest)
            if isinstance(filling, str):
                texts.append(filling)
                variables += [filling] if isinstance(part, Operand) else []
            elif isinstance(part, Values):
                texts.append(spelt(filling))
                calls.append((part.callee, filling))
            else:
                texts.append(f"{self.class_name}({spelt(filling)})")
                calls.append((CONSTRUCTOR, filling))
        return Step(self, kind, "".join(texts), target, list(dict.fromkeys(variables)), calls)


def spelt(call: Call) -> str:
    return ", ".join(f"{name}=" * (name in call.keywords) + repr(value) for name, value in call.named.items())


class Step(NamedTuple):
    template: Template
    kind: str  # its text without objects and values, such as _.push(_)
    source: str
    target: str  # the variable that it binds, if any
    variables: List[str]  # the objects that it uses
    calls: List[Tuple[str, Call]]  # with the callee of each


class Unsuitable(Exception):
    """Says that a statement means something only where it stands."""


class Splitter:
    """Serves one statement. It is given the names as they are just before that runs."""

    def __init__(self, definition: ast.ClassDef, source: str, names: Dict[str, Any], variables: Collection[str]) -> None:
        self.definition, self.names, self.variables = definition, names, variables
        self.own_class = names[definition.name]
        self.lines = source.encode().splitlines(keepends=True)
        self.found: List[Tuple[int, int, Union[Operand, Values], Filling]] = []  # each with its start and end
        self.numbers: Dict[object, int] = {}
        self.is_chained = self.is_rigid = False

    def split(self, statement: ast.stmt) -> Tuple[Template, List[Filling], str]:
        """Returns the template, what the example has in its places, and any variable that it binds."""
        if not isinstance(statement, STATEMENTS) or any(isinstance(node, TOO_INTRICATE) for node in ast.walk(statement)):
            raise Unsuitable
        target, whole = "", getattr(statement, "value") if isinstance(statement, ast.Expr) else statement
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            target, whole = statement.targets[0].id, statement.value
        self.whole = whole
        self.visit(whole)
        text, (place, end) = b"".join(self.lines), self.span_of(whole)
        if not self.numbers and self.definition.name.encode() not in text[place:end]:
            raise Unsuitable
        parts: List[Part] = []
        self.found.sort(key=lambda each: each[0])
        for start, stop, part, _ in self.found:
            parts += [text[place:start].decode(), part]
            place = stop
        parts.append(text[place:end].decode())
        if any(isinstance(part, str) and "\n" in part for part in parts):
            raise Unsuitable
        template = Template(self.definition.name, tuple(filter(None, parts)), bool(target), self.is_chained, self.is_rigid)
        return template, [filling for *_, filling in self.found], target

    def span_of(self, node: Any) -> Tuple[int, int]:
        def offset(line: int, column: int) -> int:
            return sum(map(len, self.lines[:line - 1])) + column

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name) and self.is_object(node):
            self.add_operand(node, node.id)
        elif isinstance(node, ast.Name) and node.id in self.variables:
            raise Unsuitable
        elif isinstance(node, ast.Attribute) and node.attr.startswith("_") and not node.attr.endswith("__"):
            raise Unsuitable
        elif isinstance(node, ast.Call) and self.callee_of(node):
            self.visit_call(node, self.callee_of(node))
        else:
            self.visit_operation(node)

    def visit_call(self, node: ast.Call, callee: str) -> None:
        call = self.call_of(node, callee)
        if callee == CONSTRUCTOR and call is not None:
            self.add_operand(node, call)
            return
        self.is_chained |= node is not self.whole
        self.visit(node.func)
        if call is None:
            for i, argument in enumerate([*node.args, *(keyword.value for keyword in node.keywords)]):
                self.is_rigid |= not self.is_value(argument) and not self.is_object(argument)
                self.visit_value(argument, f"{callee} {i}")
        elif call.named:
            self.found.append((self.span_of(node.func)[1] + 1, self.span_of(node)[1] - 1, Values(callee), call))

    def visit_operation(self, node: ast.AST) -> None:
        """Only a value that goes to an object is varied, and so the 2 in round(circle.area(), 2) is not."""
        children: List[Any] = list(ast.iter_child_nodes(node))
        children = [child.value if type(child).__name__ == "Index" else child for child in children]  # as in Python 3.8
        is_direct = isinstance(node, (ast.BinOp, ast.Compare, ast.Subscript)) and any(map(self.is_object, children))
        self.is_chained |= is_direct and isinstance(node, ast.BinOp) and node is not self.whole
        operators = [type(child).__name__ for child in children if isinstance(child, (ast.operator, ast.cmpop))]
        for i, child in enumerate(children):
            if isinstance(node, (ast.Assign, ast.AugAssign)) and child is node.value:
                self.visit_value(child, f"{getattr(children[0], 'attr', '')} = {operators}")
            elif is_direct or isinstance(node, ast.Compare) and isinstance(child, ast.Name) and self.is_label(child.id):
                self.visit_value(child, f"{operators} {i}")
            else:
                self.visit(child)

    def visit_value(self, node: ast.AST, callee: str) -> None:
        if self.is_value(node):
            self.found.append((*self.span_of(node), Values(callee), Call({"value": self.value_of(node)}, ())))
        else:
            self.visit(node)

    def add_operand(self, node: ast.AST, filling: Filling) -> None:
        number = self.numbers.setdefault(filling if isinstance(filling, str) else node, len(self.numbers))
        self.found.append((*self.span_of(node), Operand(number, isinstance(filling, Call)), filling))

    def is_object(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self.variables and type(self.names[node.id]) is self.own_class
        return isinstance(node, ast.Call) and self.callee_of(node) == CONSTRUCTOR

    def callee_of(self, node: ast.Call) -> str:
        """Returns "" unless it calls the class, or one of its methods."""
        if isinstance(node.func, ast.Attribute):
            return node.func.attr if hasattr(self.own_class, node.func.attr) else ""
        return CONSTRUCTOR if getattr(node.func, "id", "") == self.definition.name else ""

    def call_of(self, node: ast.Call, callee: str) -> Optional[Call]:
        """Returns None unless every argument is a plain value."""
        keywords = {keyword.arg or "": keyword.value for keyword in node.keywords}
        if "" in keywords or not all(map(self.is_value, [*node.args, *keywords.values()])):
            return None
        names = self.parameters_of(callee) + [f"argument {i + 1}" for i in range(len(node.args))]
        arguments = {**dict(zip(names, node.args)), **keywords}
        return Call({name: self.value_of(argument) for name, argument in arguments.items()}, tuple(keywords))

    def parameters_of(self, callee: str) -> List[str]:
        for node in self.definition.body:
            if isinstance(node, ast.FunctionDef) and node.name == callee:
                return [name for name in Signature(node).positional if name not in ("self", "cls")]
        return []

    def is_label(self, name: str) -> bool:
        is_constant = name.isupper() and name in self.names and name not in self.variables
        return is_constant and is_data(self.names[name]) and not isinstance(self.names[name], CONTAINERS)

    def is_value(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name) and self.is_label(node.id):
            return True
        parts = list(ast.walk(node))
        if not isinstance(node, ast.expr) or any(isinstance(part, (ast.Call, ast.Attribute, ast.Slice)) for part in parts):
            return False
        names = [part.id for part in parts if isinstance(part, ast.Name)]
        if not all(name in self.variables and is_data(self.names[name]) for name in names):
            return False
        try:
            return is_data(self.value_of(node))
        except Exception:  # the example is about that very error
            return False

    def value_of(self, node: Any) -> Any:
        if isinstance(node, ast.Name) and self.is_label(node.id):
            return Label(node.id)
        return copy_of(eval(compiled(ast.Expression(node), "eval"), self.names))
