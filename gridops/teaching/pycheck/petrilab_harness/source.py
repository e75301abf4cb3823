"""Says what the learner's file defines, and what its functions contain."""
from __future__ import annotations

import ast
import re
from typing import Dict, Iterator, List, Mapping, Set, Union

Definition = Union[ast.FunctionDef, ast.ClassDef]
Functions = Dict[str, Definition]
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda,
          ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def defines(text: str, name: str) -> bool:
    return re.search(rf"^\s*(def|class)\s+{name}\b", text, re.MULTILINE) is not None


def outer_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields a node and its parts, but nothing inside a function, a class or a comprehension."""
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from outer_nodes(child)


def functions_in(statements: List[ast.stmt]) -> Functions:
    """Finds the classes, and those under an if or a try too."""
    functions: Functions = {}
    for statement in statements:
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            functions[statement.name] = statement
        elif hasattr(statement, "body"):
            nodes = outer_nodes(statement)
            functions.update((node.name, node) for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef)))
    return functions


def names_bound_by(statement: ast.AST) -> Set[str]:
    """Lists the names that a statement gives a value. That of an import of everything is "*"."""
    names = set()
    for node in outer_nodes(statement):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
    return names


def texts_in(statements: List[ast.stmt]) -> Set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def is_unwritten(function: Definition) -> bool:
    return all(
        isinstance(statement, ast.Pass)
        or isinstance(statement, ast.FunctionDef) and is_unwritten(statement)
        or isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        or isinstance(statement, ast.Raise) and "NotImplemented" in ast.dump(statement)
        for statement in function.body)


def nodes_reached(name: str, definitions: Mapping[str, ast.stmt]) -> Iterator[ast.AST]:
    """Yields the parts of a definition, and of each other that it leads to."""
    reached = [name]
    for each in reached:
        for node in ast.walk(definitions[each]):
            yield node
            if isinstance(node, ast.Name) and node.id in definitions and node.id not in reached:
                reached.append(node.id)


def idioms(name: str, functions: Functions) -> List[str]:
    """Lists what a function and its helpers use, of the things that a hint may name."""
    return sorted({idiom for node in nodes_reached(name, functions) for idiom in idioms_of(node)})


def idioms_of(node: ast.AST) -> Iterator[str]:
    if isinstance(node, (ast.Yield, ast.YieldFrom)):
        yield "yield"
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        lists = [side for side in (node.left, node.right) if isinstance(side, ast.List)]
        if any(not isinstance(item, ast.Constant) for side in lists for item in side.elts):
            yield "multiplied row"
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr == "index":
            yield "index"
        if node.func.attr == "split" and any(isinstance(a, ast.Constant) and a.value == " " for a in node.args):
            yield "split at a space"
