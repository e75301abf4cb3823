"""Notices what stands in the way of the learner's code and is not their doing, such as a package that is missing."""
from __future__ import annotations

import ast
import builtins
import errno
from typing import Any, Dict, List, Set

from . import SCRATCH, Message
from .source import names_bound_by, names_in


class Obstacles:
    """Each obstacle is worded to follow "because"."""

    def __init__(self) -> None:
        self.latest = ""
        self.spoilt: Dict[str, str] = {}  # for each name that one has kept from getting its value

    def take(self) -> str:
        """Returns one that was met since the last time, even if the code caught its error, or else ""."""
        latest, self.latest = self.latest, ""
        return latest

    def note_error(self, error: BaseException) -> None:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self.latest = "the disk for temporary files is full"

    def note_import(self, name: str, error: BaseException) -> None:
        if isinstance(error, ModuleNotFoundError):
            missing = (error.name or name)[:60]
            if "." not in missing:  # or it is a misspelt part of a package that is there
                self.latest = f"this Python has no package {missing}, and there is no {missing}.py beside the code"
        elif not is_learners(error):
            self.latest = f"this Python cannot load the package {name:.60} ({type(error).__name__}: {str(error):.150})"

    def note_statement(self, statement: ast.stmt, reply: Message) -> None:
        """Follows an obstacle from `import numpy as np` to a later `ONES = np.ones(3)`."""
        obstacle = reply["obstacle"]
        if self.spoilt and "error" in reply and not obstacle:
            star = {"*"} if reply["error"]["type"] == "NameError" else set()
            obstacle = self.first_of(names_in(statement) | star)
        if obstacle:
            self.spoil(names_bound_by(statement) | names_changed_by(statement), obstacle)

    def note_left_out(self, statement: ast.stmt) -> None:
        """Is told of a statement that ended Python the last time, or never returned."""
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            module = getattr(statement, "module", None) or statement.names[0].name
            self.spoil(names_bound_by(statement), f"this Python does not finish importing {module:.60}")

    def spoil(self, names: Set[str], obstacle: str) -> None:
        self.spoilt.update(dict.fromkeys(names, obstacle))

    def of_functions(self, wanted: List[str], statements: List[ast.stmt], defined: Dict[str, Any]) -> Dict[str, str]:
        """Gives the obstacle of each function that uses a spoilt name, itself or through its helpers."""
        if not self.spoilt:
            return {}
        uses: Dict[str, Set[str]] = {}
        for statement in statements:
            used = names_in(statement) - names_inside(statement)
            if used - defined.keys() - vars(builtins).keys():
                used.add("*")
            for name in names_bound_by(statement):
                uses.setdefault(name, set()).update(used)
        obstacles = {name: self.first_of(reached_from(name, uses)) for name in wanted}
        return {name: obstacle for name, obstacle in obstacles.items() if obstacle}

    def first_of(self, names: Set[str]) -> str:
        return next((obstacle for name, obstacle in self.spoilt.items() if name in names), "")


def is_learners(error: BaseException) -> bool:
    """Tells whether an import failed in a helper of the learner's, and not in an installed module."""
    module, step = "", error.__traceback__
    while step is not None:
        if step.tb_frame.f_code.co_name == "<module>":
            module = step.tb_frame.f_code.co_filename
        step = step.tb_next
    if isinstance(error, SyntaxError):
        module = error.filename or module
    return module.startswith(SCRATCH)


def names_changed_by(statement: ast.stmt) -> Set[str]:
    """Finds `table` in `table[0] = 1` and in `table.append(1)`."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return set()
    return {node.value.id for node in ast.walk(statement)
            if isinstance(node, (ast.Subscript, ast.Attribute)) and isinstance(node.value, ast.Name)}


def names_inside(statement: ast.stmt) -> Set[str]:
    """Lists the parameters and variables of a function, and of those in it."""
    nodes = list(ast.walk(statement))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return names.union(*(names_bound_by(node) for node in nodes if isinstance(node, (ast.stmt, ast.Name))))


def reached_from(name: str, uses: Dict[str, Set[str]]) -> Set[str]:
    reached, waiting = {name}, [name]
    while waiting:
        new = uses.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached
