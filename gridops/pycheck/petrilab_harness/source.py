"""Parses the learner's file, and says what its functions contain."""
from __future__ import annotations

import ast
import re
from typing import Dict, Iterator, List, Set, Union

from . import FILENAME

Functions = Dict[str, ast.FunctionDef]


def parse(source: str) -> List[ast.stmt]:
    tree = ast.parse(source, FILENAME)
    compile(tree, FILENAME, "exec", dont_inherit=True)  # finds a return outside a function, say
    return tree.body


def defines(text: str, name: str) -> bool:
    return re.search(rf"^\s*def\s+{name}\b", text, re.MULTILINE) is not None


def functions_in(statements: List[ast.stmt]) -> Functions:
    return {statement.name: statement for statement in statements if isinstance(statement, ast.FunctionDef)}


def texts_in(statements: List[ast.stmt]) -> Set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def is_unwritten(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(statement, ast.Pass)
        or isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        or isinstance(statement, ast.Raise) and "NotImplemented" in ast.dump(statement)
        for statement in function.body)


def idioms(name: str, functions: Functions) -> List[str]:
    """Lists what a function and its helpers use, of the things that a hint may name."""
    found: Set[str] = set()
    reached, waiting = {name}, [name]
    while waiting:
        for node in ast.walk(functions[waiting.pop()]):
            found.update(idioms_of(node))
            if isinstance(node, ast.Name) and node.id in functions and node.id not in reached:
                reached.add(node.id)
                waiting.append(node.id)
    return sorted(found)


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


def constants_of(name: str, module: ast.Module) -> List[Union[int, float, str]]:
    """Lists the numbers in a function and in what it uses, and the short strings that it compares with or names."""
    definitions: Dict[str, ast.stmt] = {**functions_in(module.body)}
    for statement in module.body:
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            definitions[statement.targets[0].id] = statement
    found: List[Union[int, float, str]] = []
    reached = [name]
    for each in reached:
        for node in ast.walk(definitions[each]):
            if isinstance(node, ast.Name) and node.id in definitions and node.id not in reached:
                reached.append(node.id)
            if isinstance(node, ast.Constant) and type(node.value) in (int, float) and 2 < node.value < 10**6:
                found.append(node.value)
            if isinstance(node, ast.Compare) or isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
                found += [part.value for part in ast.walk(node)
                          if isinstance(part, ast.Constant) and isinstance(part.value, str) and 0 < len(part.value) <= 26]
    return sorted(set(found), key=repr)
