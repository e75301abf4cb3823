"""Says what stands on each line of the learner's file."""
from __future__ import annotations

import ast
from typing import Dict, Iterator, List, Optional

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Statement:
    """A simple statement, or the head of a compound one. It makes one step, however many lines it takes."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.names: List[str] = []
        self.calls = False
        self.comprehends = False
        self.returns = False
        self.in_loop = False
        self.is_loop = False
        self.with_ends = 0  # the last line of its block, if it is a with


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields the parts of a statement in the order of the text, without the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.stmt, ast.ExceptHandler)) and type(child).__name__ != "match_case":
            yield child
            yield from own_nodes(child)


class Outline:
    def __init__(self, statements: List[ast.stmt]) -> None:
        self.by_line: Dict[int, Statement] = {}
        self.definitions: Dict[str, int] = {}  # the last line, outside any function, that gives each name a value
        for statement in statements:
            self.add(statement, False)
            if isinstance(statement, ast.FunctionDef):
                self.definitions[statement.name] = statement.lineno
            for node in own_nodes(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    self.definitions[node.id] = statement.lineno

    def add(self, node: ast.AST, in_loop: bool) -> None:
        if isinstance(node, ast.stmt):
            self.describe(node, in_loop)
        if isinstance(node, ast.FunctionDef):
            in_loop = False
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                self.add(child, in_loop or isinstance(node, (ast.For, ast.While)) and child in node.body)

    def describe(self, node: ast.stmt, in_loop: bool) -> None:
        statement = self.by_line.setdefault(node.lineno, Statement(node.lineno))
        statement.returns |= isinstance(node, ast.Return)
        statement.is_loop |= isinstance(node, (ast.For, ast.While))
        statement.in_loop |= in_loop
        if isinstance(node, ast.With):
            statement.with_ends = node.end_lineno or 0
        for part in own_nodes(node):
            statement.calls |= isinstance(part, ast.Call)
            statement.comprehends |= isinstance(part, COMPREHENSIONS)
            if isinstance(part, ast.Name) and part.id not in statement.names:
                statement.names.append(part.id)
            for line in range(node.lineno, getattr(part, "end_lineno", None) or 0):
                self.by_line.setdefault(line + 1, statement)

    def at(self, line: Optional[int]) -> Statement:
        return self.by_line.get(line or 0) or Statement(line or 0)
