"""Rewrites the learner's code so that it tells of each item that it reads or writes.

The code still does its own indexing, so its results and errors stay the same: grid[r]
becomes pair(grid, r)[take()], where pair gives back the list and take the index.
"""
from __future__ import annotations

import _thread
import ast
import builtins
import sys
from typing import Any, Callable, Dict, Iterator, List, Optional, Set

# No Python text can spell these names, so none of the learner's can clash with them.
PAIR, TAKE, EACH = "<pair>", "<take>", "<each>"


class Hooks:
    """Serves the rewritten code, and passes on what it touches while anyone is listening."""

    def __init__(self) -> None:
        self.listener: Optional[Callable[[Any, int, bool], None]] = None
        self.indices: Dict[int, List[Any]] = {}  # by thread
        for name, hook in (PAIR, self.pair), (TAKE, self.take), (EACH, self.each):
            setattr(builtins, name, hook)

    def pair(self, container: Any, index: Any, writes: bool) -> Any:
        if self.listener is not None and type(container) in (list, str) and type(index) is int:
            self.listener(container, index, writes)
        self.indices.setdefault(_thread.get_ident(), []).append(index)
        return container

    def take(self) -> Any:
        return self.indices[_thread.get_ident()].pop()

    def each(self, iterable: Any) -> Any:
        return self.read_each(iterable) if self.listener is not None and type(iterable) is list else iterable

    def read_each(self, items: List[Any]) -> Iterator[Any]:
        for index, item in enumerate(items):
            if self.listener is not None:
                self.listener(items, index, False)
            yield item


def call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    node = ast.Call(ast.Name(name, ast.Load()), list(arguments), [])
    return ast.fix_missing_locations(ast.copy_location(node, place))


class Instrumenter(ast.NodeTransformer):
    def __init__(self, statements: List[ast.stmt]) -> None:
        self.loopers = {"enumerate", "zip"} - names_bound_in(statements)

    def visit_Subscript(self, node: Any) -> Any:
        self.generic_visit(node)
        index = node.slice
        if sys.version_info < (3, 9):
            index = getattr(index, "value", None)
        if index is None or isinstance(index, (ast.Slice, ast.Tuple)):
            return node
        writes = ast.Constant(isinstance(node.ctx, ast.Store))
        node.value = call(PAIR, node, node.value, index, writes)
        node.slice = call(TAKE, node)
        if sys.version_info < (3, 9):
            node.slice = getattr(ast, "Index")(node.slice)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        node.iter = self.watched(node.iter)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):  # or older Pythons skip the line of "while True"
            node.test = call(EACH, node.test, node.test)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        if not node.is_async:
            node.iter = self.watched(node.iter)
        return node

    def watched(self, iterable: ast.expr) -> ast.expr:
        if isinstance(iterable, ast.Call) and getattr(iterable.func, "id", "") in self.loopers:
            lists = len(iterable.args) if getattr(iterable.func, "id") == "zip" else 1
            iterable.args[:lists] = [item if isinstance(item, ast.Starred) else call(EACH, item, item)
                                     for item in iterable.args[:lists]]
            return iterable
        return call(EACH, iterable, iterable)

    # Annotations may be kept as text, so they stay as they are.

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        annotation, node.annotation = node.annotation, ast.Constant(None)
        self.generic_visit(node)
        node.annotation = annotation
        return node


def names_bound_in(statements: List[ast.stmt]) -> Set[str]:
    names = set()
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        for field in "name", "asname", "arg":
            names.add(str(getattr(node, field, "")))
    return names


def instrument(statements: List[ast.stmt]) -> List[ast.stmt]:
    instrumenter = Instrumenter(statements)
    return [instrumenter.visit(statement) for statement in statements]
