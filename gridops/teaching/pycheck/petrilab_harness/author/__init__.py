"""Turns a teacher's set into data: each exercise's words, and its cases with their answers.

examples and meaning read what the examples ask for. search finds inputs like theirs, within their habits.
stretching and renaming go beyond those where that is safe, and questions asks the teacher where it is not.
strength changes the solution in small ways, and keeps the inputs that expose each change.
Where the examples have objects or functions, frames finds the plain values in them, and framed_cases searches for others.
For a class, repertoire reads the examples, and script_search puts their steps together anew, within their liberties.
"""
from __future__ import annotations

import __future__
import ast
import re
from typing import Callable, Dict, Iterator, List

from .. import FILENAME, Message, main as plain
from ..reading import Reading
from ..source import Definition, functions_in
from .classes import ClassExercise
from .docstrings import paragraphs_of, split_title
from .exercises import File
from .functions import FunctionExercise
from .problems import LeftOut, Problem, warning
from .trials import Risks

COMPANIONS = ("_cases_", "_accept_")


class Author(plain.Submission):
    compiler_flags = __future__.annotations.compiler_flag  # so that an annotation can name anything

    def read(self, text: str, request: Message) -> Reading:
        """Any syntax error stops a set, since its teacher is there to mend it."""
        compile(text, FILENAME, "exec", dont_inherit=True)
        self.text = text
        return super().read(text, request)

    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        self.file = File(self, self.text, statements, exercises_in(statements))
        return statements

    def handle(self, line: str, loads: Callable[[str], Message]) -> Message:
        request = loads(line)
        if "source" in request:
            return self.load(request)
        self.sleep.is_skipped = True
        if "function" not in request:
            return {"made": self.outline(request["name"])}
        try:
            self.output.begin()
            return {"made": self.make(self.file.exercises[request["function"]], request)}
        except LeftOut as reason:
            return {"made": {"warnings": [warning(*reason.args)]}}
        except Problem as problem:
            return {"made": {"problem": warning(*problem.args)}}

    def make(self, node: Definition, request: Message) -> Message:
        if node.name not in self.names:
            raise Problem(node.lineno, f"{node.name} is not defined by the end of the file.")
        risks = Risks(self.send, set(request["fatal"]))
        if isinstance(node, ast.ClassDef):
            return ClassExercise(self.file, node, risks).make(request["quick"])
        return FunctionExercise(self.file, node, risks).make(request["quick"])

    def outline(self, name: str) -> Message:
        title, about = split_title(paragraphs_of(ast.get_docstring(ast.Module(self.file.statements, [])) or ""), name)
        return {"title": title, "about": about, "functions": list(self.file.exercises), "warnings": list(self.strays())}

    def strays(self) -> Iterator[Message]:
        for node in self.file.statements:
            name = getattr(node, "name", "")
            is_used = len(re.findall(rf"\b{name}\b", self.text)) > 1
            if name and not name.startswith("_") and name not in self.file.exercises and not is_used:
                yield warning(node.lineno, f"{name} is no exercise, because it has no example that begins with >>>.")
            if name.startswith(COMPANIONS) and name.split("_", 2)[2] not in self.file.exercises:
                yield warning(node.lineno, f"{name} is not used, because there is no exercise {name.split('_', 2)[2]}.")


def exercises_in(statements: List[ast.stmt]) -> Dict[str, Definition]:
    """Finds the functions and classes that have examples. Those of a class may be in its methods."""
    definitions = functions_in(statements)
    return {name: node for name, node in definitions.items() if not name.startswith("_") and has_examples(node)}


def has_examples(node: Definition) -> bool:
    methods = [part for part in node.body if isinstance(part, ast.FunctionDef)] if isinstance(node, ast.ClassDef) else []
    return any(">>>" in (ast.get_docstring(each) or "") for each in [node, *methods])


def main(path: str) -> None:
    plain.main(path, Author)
