"""Works out which statements outside the functions each wanted function needs."""
from __future__ import annotations

import ast
import builtins
import re
from typing import Dict, Iterable, List, Set

from .source import names_bound_by

BUILT_IN = set(dir(builtins))
CACHES = {"cache", "lru_cache", "functools"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


class Names:
    """Holds the file's names that a statement uses, binds, and changes. For a def, it changes them when it is called."""

    def __init__(self, statement: ast.stmt) -> None:
        self.bound = names_bound_by(statement)
        self.used: Set[str] = set()
        self.changed: Set[str] = set()
        own: Set[str] = set()
        declared: Set[str] = set()
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                (self.used if isinstance(node.ctx, ast.Load) else own).add(node.id)
            elif isinstance(node, ast.arg):
                own.add(node.arg)
            elif isinstance(node, (*DEFINITIONS, ast.alias)):
                own |= names_bound_by(node)
            elif isinstance(node, ast.Global):
                declared.update(node.names)
            elif isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
                self.changed.add(root_of(node))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                call = node.value
                if isinstance(call.func, ast.Attribute):  # table.append(1)
                    self.changed.add(root_of(call.func))
                elif node is statement and root_of(call.func) not in BUILT_IN:  # fill(table)
                    self.changed.update(map(root_of, call.args))
        self.used = self.used - own | declared
        self.changed = self.changed & self.used | declared


def root_of(node: ast.AST) -> str:
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


class Needs:
    """Goes by the text alone. The name "*" stands for whatever an import of everything gives."""

    def __init__(self, statements: List[ast.stmt], wanted: List[str]) -> None:
        self.names = {part: Names(part) for statement in statements for part in parts_of(statement)}
        modules = {name for statement, names in self.names.items() if isinstance(statement, IMPORTS) for name in names.bound}
        definitions = {part.name: names for part, names in self.names.items() if isinstance(part, DEFINITIONS)}
        calls = {name: names.used for name, names in definitions.items() if name not in wanted}
        self.given: Dict[ast.stmt, Set[str]] = {}  # the names that each statement gives their values
        uses: Dict[str, Set[str]] = {}
        for statement, names in self.names.items():
            changed = set()
            if not isinstance(statement, DEFINITIONS):
                helpers = reached_from(names.used, calls) & calls.keys()
                changed = names.changed.union(*(definitions[helper].changed for helper in helpers))
            self.given[statement] = names.bound | changed - modules
            for name in self.given[statement]:
                uses.setdefault(name, set()).update(names.used)
        self.of_function = {name: reached_from([name], uses) for name in wanted}
        for needed in self.of_function.values():
            if needed - uses.keys() - BUILT_IN:
                needed.add("*")
        keepers = {name for name, names in definitions.items() if names.changed - modules or names.used & CACHES}
        self.remembering = [name for name in wanted if self.of_function[name] & keepers]

    def functions_needing(self, statement: ast.stmt) -> List[str]:
        return [name for name, needed in self.of_function.items() if needed & self.given[statement]]

    def to_run(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        """Takes from under a main guard only what a function needs, and nothing that replaces a value from outside."""
        outside = self.names.keys() & statements
        settled = BUILT_IN.union(*(self.names[statement].bound for statement in outside if not is_placeholder(statement)))
        settled &= set().union(*self.of_function.values())
        return [
            statement for statement, names in self.names.items()
            if statement in outside or self.functions_needing(statement)
            and (isinstance(statement, DEFINITIONS + IMPORTS) or not names.bound & settled)]


def reached_from(names: Iterable[str], uses: Dict[str, Set[str]]) -> Set[str]:
    reached, waiting = set(names), list(names)
    while waiting:
        new = uses.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def parts_of(statement: ast.stmt) -> List[ast.stmt]:
    """Opens an `if __name__ == "__main__":`, and leaves any other statement whole."""
    if isinstance(statement, ast.If) and re.search(r"'__name__'.*\bEq\b.*'__main__'", ast.dump(statement.test)):
        return statement.body + statement.orelse
    return [statement]


def is_placeholder(statement: ast.stmt) -> bool:
    """Tells `table = None`, `table = []` and `table = {}`."""
    value = getattr(statement, "value", None)
    is_empty = isinstance(value, ast.List) and not value.elts or isinstance(value, ast.Dict) and not value.keys
    return is_empty or isinstance(value, ast.Constant) and value.value is None
