"""Parses the learner's file or notebook, and says what its functions contain."""
from __future__ import annotations

import ast
import re
from typing import Dict, Iterator, List, Set, Tuple

from . import FILENAME

# Petrilab puts this line before each code cell of a notebook.
CELL_START = re.compile(r"^(?=# %% cell \d+$)", re.MULTILINE)

Functions = Dict[str, ast.FunctionDef]


def parse(source: str) -> List[ast.stmt]:
    tree = ast.parse(source, FILENAME)
    compile(tree, FILENAME, "exec", dont_inherit=True)  # finds a return outside a function, say
    return tree.body


def parse_notebook(source: str) -> Tuple[List[ast.stmt], List[Tuple[str, SyntaxError]]]:
    """Returns the statements of the cells that parse, and each other cell with its error."""
    statements, broken, offset = [], [], 0
    for cell in CELL_START.split(source):
        try:
            statements += parse_cell([""] * offset + cell.split("\n"))
        except SyntaxError as error:
            broken.append((cell, error))
        offset += cell.count("\n")
    return statements, broken


def parse_cell(lines: List[str]) -> List[ast.stmt]:
    """Leaves out Jupyter's own commands.

    Only a line that Python refuses is one, as % or != may also continue an expression.
    """
    while True:
        try:
            return parse("\n".join(lines))
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            while index > 0 and lines[index - 1].endswith("\\"):
                index -= 1
            line = lines[index]
            if not line.lstrip().startswith(("%", "!")):
                raise
            lines[index] = line[:len(line) - len(line.lstrip())] + "pass"
            while line.endswith("\\") and index + 1 < len(lines):
                index += 1
                line, lines[index] = lines[index], ""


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
