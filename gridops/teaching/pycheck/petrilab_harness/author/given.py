"""Collects the teacher's code that has to travel in a handout, for the examples or for a test of a result."""
from __future__ import annotations

import ast
from typing import Any, Dict, Iterable, List, NamedTuple, Set

from ..data import NotData, TooLarge, to_json
from ..needs import IMPORTS, Names
from ..source import names_bound_by
from .shapes import CONTAINERS


class Given(NamedTuple):
    code: str
    definitions: List[str]  # the functions and classes in it
    withheld: Set[str]  # the names that are needed, but must not travel


class Giver:
    def __init__(self, text: str, statements: List[ast.stmt], names: Dict[str, Any]) -> None:
        self.lines, self.names = text.split("\n"), names
        self.binders = {name: statement for statement in statements for name in names_bound_by(statement)}

    def give(self, needed: Iterable[str], secret: Set[str]) -> Given:
        """A value is written out, so that the code that made it stays behind."""
        texts: Dict[str, int] = {}
        definitions, withheld = [], set()
        waiting = sorted(self.binders.keys() & needed)
        for name in waiting:
            statement, value = self.binders[name], self.names.get(name)
            if not isinstance(statement, IMPORTS) and is_data(value):
                is_label = name.isupper() and not isinstance(value, CONTAINERS)  # as NORTH is, so a student's own stands
                text = f"{name} = globals().get({name!r}, {value!r})" if is_label else f"{name} = {value!r}"
                texts[text] = statement.lineno
            elif name in secret:
                withheld.add(name)
            else:
                texts[self.text_of(statement)] = statement.lineno
                definitions += [name] if isinstance(statement, (ast.FunctionDef, ast.ClassDef)) else []
                waiting += sorted(self.binders.keys() & Names(statement).used - set(waiting))
        return Given("".join(text + "\n" for text in sorted(texts, key=texts.__getitem__)), definitions, withheld)

    def text_of(self, statement: ast.stmt) -> str:
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        lines = self.lines[first - 1:statement.end_lineno]
        return "\n".join(line[statement.col_offset:] if line[:statement.col_offset].isspace() else line for line in lines)


def introduction_of(definition: ast.ClassDef) -> str:
    """Is for the statement of an exercise."""
    declared = [name for part in definition.body if isinstance(part, ast.AnnAssign) for name in names_bound_by(part)]
    assigned = [node.attr for node in ast.walk(definition) if isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store) and getattr(node.value, "id", "") == "self"]
    fields = ", ".join(f"`{name}`" for name in dict.fromkeys(declared + assigned) if not name.startswith("_"))
    sentence = f"The class `{definition.name}` is given, so your code can use it."
    return f"{sentence} Its attributes are {fields}." if fields else sentence


def is_data(value: object) -> bool:
    try:
        to_json(value)
        return bool(ast.literal_eval(repr(value)) == value)
    except (NotData, TooLarge, ValueError, SyntaxError):
        return False
