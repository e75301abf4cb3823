"""A suspect is a place in the learner's code that looks like a slip, with the change that would mend it.

Right code has such places too. So Petrilab names one only after it has seen the mended code do better.
The learner never sees the change.
"""
from __future__ import annotations

import ast
import copy
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Union

# Each node gives way to another, or a statement to any number of them.
Edits = Dict[ast.AST, Union[ast.AST, List[ast.stmt]]]
LOOPS = (ast.For, ast.While)

# A suspect is guilty if its change mends this share of the cases that failed.
ANY = 0.0  # for what is never right
MOST = 0.75  # for what is often right
ALL = 1.0  # for what is not even unusual


class Suspect(NamedTuple):
    line: int
    general: str  # It follows "A line", and has none of the learner's names.
    did: str  # It follows "Line 5".
    share: float
    edits: Edits


def suspect(node: Any, share: float, did: str, edits: Edits, name: str = "", otherwise: str = "a variable") -> Suspect:
    """Words a suspect both ways. In what it did, {} stands for the learner's name."""
    return Suspect(node.lineno, did.format(otherwise), did.format(name or otherwise), share, edits)


class Code:
    """Holds the definitions that a function leads to."""

    def __init__(self, definitions: List[ast.stmt]) -> None:
        self.nodes = [node for definition in definitions for node in ast.walk(definition)]
        self.nodes.sort(key=lambda node: getattr(node, "lineno", 0))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.functions = {node.name: node for node in self.nodes if isinstance(node, ast.FunctionDef)}

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yields what holds a node, from the nearest outwards, as far as its function."""
        while node in self.parents and not isinstance(node, ast.FunctionDef):
            node = self.parents[node]
            yield node

    def loops_around(self, node: ast.AST) -> List[ast.stmt]:
        return [outer for outer in self.around(node) if isinstance(outer, LOOPS)]

    def function_of(self, node: ast.AST) -> Optional[ast.FunctionDef]:
        return next((outer for outer in self.around(node) if isinstance(outer, ast.FunctionDef)), None)

    def beside(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yields all the parts of a node's function."""
        return ast.walk(self.function_of(node) or node)


def name_of(node: Optional[ast.AST]) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def assigned_name(node: ast.AST) -> str:
    """Returns "x" for x = anything, and otherwise ""."""
    return name_of(node.targets[0]) if isinstance(node, ast.Assign) and len(node.targets) == 1 else ""


def changed(node: Any, **fields: Any) -> Any:
    """Returns a copy of a node, with other values in some fields."""
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def expression(text: str, **parts: ast.AST) -> Any:
    """Parses an expression, in which each of the names stands for a node."""
    tree = ast.parse(text, mode="eval").body
    return edited(tree, {node: parts[name_of(node)] for node in ast.walk(tree) if name_of(node) in parts})


def assignment(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([changed(target, ctx=ast.Store())], value, lineno=target.lineno)


def edited(tree: Any, edits: Edits) -> Any:
    """Returns a copy of a tree with the edits made. A node's replacement may hold the node itself."""
    waiting = dict(edits)

    def rebuilt(value: Any) -> Any:
        if isinstance(value, list):
            items = [rebuilt(item) for item in value]
            return [each for item in items for each in (item if isinstance(item, list) else [item])]
        if not isinstance(value, ast.AST):
            return value
        if value in waiting:
            return rebuilt(waiting.pop(value))
        return changed(value, **{field: rebuilt(part) for field, part in ast.iter_fields(value)})

    return rebuilt(tree)
