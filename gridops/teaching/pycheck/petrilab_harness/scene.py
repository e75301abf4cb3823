"""Gathers what is known of an exception: its message, its line, and the values of the names there."""
from __future__ import annotations

import ast
import re
from types import FrameType
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Type, TypeVar

from . import FILENAME
from .outline import own_nodes
from .reading import Reading

Node = TypeVar("Node", bound=ast.AST)

# It stands for a value that could be found only by running the learner's code again.
UNKNOWN: Any = object()
KINDS = {"int": "a number", "float": "a number", "bool": "True or False", "str": "a string", "list": "a list",
         "tuple": "a tuple", "dict": "a dictionary", "set": "a set", "range": "a range", "NoneType": "None"}


class Explanation(NamedTuple):
    general: str  # It is the same for everyone who makes this slip, so it has none of their names.
    text: str


def in_general(text: str) -> Explanation:
    return Explanation(text, text)


def kind_of(type_name: str) -> str:
    return KINDS.get(type_name, f"an object of the class {type_name}")


def called_name(node: ast.AST) -> str:
    """Returns "f" for f(x) and for x.f(), and "" for anything that is no such call."""
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", "") or getattr(function, "attr", ""))


def index_of(node: ast.Subscript) -> ast.AST:
    """Python 3.8 wraps an index in a node of its own."""
    index: ast.AST = getattr(node.slice, "value") if type(node.slice).__name__ == "Index" else node.slice
    return index


class Scene:
    def __init__(self, error: BaseException, source: str, task: str) -> None:
        self.error, self.message, self.task = error, str(error), task
        self.lines = source.split("\n")
        reading = Reading()
        reading.add_file(source)
        self.module = ast.Module(reading.statements, [])
        self.frame: Optional[FrameType] = None  # None unless a line of the learner's raised it
        self.line = 0
        step = error.__traceback__
        while step is not None and step.tb_next is not None:
            step = step.tb_next
        if step is not None and step.tb_frame.f_code.co_filename == FILENAME:
            self.frame, self.line = step.tb_frame, step.tb_lineno
        self.names: Dict[str, Any] = {**self.frame.f_globals, **self.frame.f_locals} if self.frame else {}
        # These are the statements that hold the line, from the outermost in.
        self.around: List[ast.stmt] = [
            node for node in ast.walk(self.module)
            if isinstance(node, ast.stmt) and node.lineno <= self.line <= (node.end_lineno or 0)]
        functions = [node for node in self.around if isinstance(node, ast.FunctionDef)]
        self.scope: ast.AST = functions[-1] if functions else self.module

    def says(self, pattern: str) -> Optional[re.Match[str]]:
        return re.search(pattern, self.message)

    def on_line(self, kind: Type[Node]) -> Iterator[Node]:
        """Yields the parts of that kind in the statement that raised it."""
        for statement in self.around:
            parts = list(own_nodes(statement))
            ends = max((getattr(part, "end_lineno", 0) for part in parts), default=0)
            if self.line <= max(ends, statement.lineno):
                yield from (node for node in [statement, *parts] if isinstance(node, kind))

    def code_of(self, node: Any) -> str:
        """Returns the text of an expression, if that is short enough for a sentence."""
        code: str = self.lines[node.lineno - 1].encode()[node.col_offset:node.end_col_offset].decode(errors="replace")
        return code if node.lineno == node.end_lineno and len(code) <= 40 else "the value"

    def value_of(self, node: ast.AST) -> Any:
        """Works out names, items and sums of plain data, which runs none of the learner's code."""
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self.names.get(node.id, UNKNOWN)
        if isinstance(node, ast.Subscript):
            return item_of(self.value_of(node.value), self.value_of(index_of(node)))
        if isinstance(node, ast.Attribute):
            return getattr(self.value_of(node.value), "__dict__", {}).get(node.attr, UNKNOWN)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            number = self.value_of(node.operand)
            return -number if type(number) is int else UNKNOWN
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
            left, right = self.value_of(node.left), self.value_of(node.right)
            if type(left) is int and type(right) is int:
                return left + right if isinstance(node.op, ast.Add) else left - right
        if isinstance(node, ast.Call) and called_name(node) == "len" and len(node.args) == 1:
            items = self.value_of(node.args[0])
            return len(items) if type(items) in (list, tuple, str, dict, set) else UNKNOWN
        return UNKNOWN

    def assignments_to(self, name: str) -> List[ast.expr]:
        """Lists what the function, or else the script, assigns to a name."""
        return [node.value for node in ast.walk(self.scope)
                if isinstance(node, ast.Assign) and any(getattr(target, "id", "") == name for target in node.targets)]


def item_of(items: Any, index: Any) -> Any:
    if type(items) in (list, tuple, str) and type(index) is int and -len(items) <= index < len(items):
        return items[index]
    if type(items) is dict and type(index) in (int, str):
        return items.get(index, UNKNOWN)
    return UNKNOWN
