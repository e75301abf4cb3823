"""What every exercise has: its words, and the examples that are run as they are written."""
from __future__ import annotations

import ast
import base64
import re
from typing import Any, Dict, List, NamedTuple, Set

from .. import Message
from ..main import Submission
from ..source import Definition
from .clues import names_in
from .data_files import described, files_named_in
from .docstrings import Docstring
from .examples import Examples
from .given import Given, Giver, introduction_of
from .problems import Problem, warning
from .script_cases import Script
from .solution import Solution
from .trials import Risks

MOST_DESCRIBED = 2  # of the data files


class File(NamedTuple):
    """Is the teacher's file, loaded."""

    author: Submission
    text: str
    statements: List[ast.stmt]
    exercises: Dict[str, Definition]


class Exercise:
    def __init__(self, file: File, node: Definition, risks: Risks) -> None:
        self.risks = risks
        self.file, self.author, self.node, self.name = file, file.author, node, node.name
        self.warnings: List[Message] = []
        self.docstring = self.docstring_of(node)
        self.solution = Solution(self.name, file.statements, self.author.names)
        self.giver = Giver(file.text, file.statements, self.author.names)
        self.files: Dict[str, bytes] = {}
        self.scripts: List[Script] = []
        self.given = Given("", [], set())  # what they need

    def docstring_of(self, node: Definition) -> Docstring:
        try:
            return Docstring(ast.get_docstring(node, clean=False) or "", node.name)
        except ValueError as error:
            raise Problem(node.lineno, f"{node.name} cannot be read: {error}.") from None

    def examples_of(self, node: Definition) -> Examples:
        return Examples(self.author, self.name, self.docstring_of(node).examples, node.body[0].lineno)

    def warn(self, message: str, line: int = 0) -> None:
        self.warnings.append(warning(line or self.node.lineno, message))

    def add_files(self, all_examples: List[Examples]) -> None:
        self.files = files_named_in(all_examples, self.author.folder.original)
        if self.files:
            self.warn(f"Students can read {', '.join(self.files)} in the handout, since the examples name that.")

    def add_scripts(self, scripts: List[Script]) -> List[int]:
        """Returns the lines of the examples that a student's code could not be run on."""
        solutions = [Solution(name, self.file.statements, self.author.names) for name in self.file.exercises]
        used = {name for solution in solutions for name in solution.uses}
        secret = {name for name in used if not isinstance(self.author.names.get(name), type)}
        given = self.giver.give({name for script in scripts for name in script.needs()}, secret | self.file.exercises.keys())
        classes = {name for name in given.withheld if isinstance(self.file.exercises.get(name), ast.ClassDef)}
        helpers = self.helper_classes(secret)
        classes |= helpers.intersection(given.definitions)  # which a student's code is given first
        students = {name: self.author.names[name] for name in {self.name, "__name__"} | classes}
        dropped: List[int] = []
        for script in scripts:
            while script.checked:
                unsteady = script.unsteady(self.author, students, given.code)
                if not unsteady:
                    self.scripts.append(script)
                    break
                dropped += map(script.examples.line_of, sorted(unsteady))
                script = Script(script.examples, script.checked - unsteady)
        needs = {name for script in self.scripts for name in script.needs()}
        self.given = self.giver.give(needs | helpers & self.named_classes(), secret | self.file.exercises.keys())
        if self.given.definitions:
            readable = ", ".join(self.given.definitions)
            self.warn(f"Students can read {readable} in the handout, since these examples need that.")
        return dropped

    def helper_classes(self, secret: Set[str]) -> Set[str]:
        """Lists the classes that are no exercises, and that work without any part of a solution."""
        exercises = self.file.exercises.keys()
        names = {node.name for node in self.file.statements if isinstance(node, ast.ClassDef)} - exercises
        return {name for name in names if self.giver.give([name], secret | exercises).withheld <= exercises}

    def named_classes(self) -> Set[str]:
        """Lists the names that the exercise inherits from, or that an example's answer shows, as Link(1, Link(2)) does."""
        bases = {name for base in getattr(self.node, "bases", []) for name in names_in(base) if not name.startswith("_")}
        answers = " ".join(example.want for script in self.scripts for example in script.examples.examples)
        return {*bases, *re.findall(r"(\w+)\(", answers)}

    def warn_of_dropped(self, lines: List[int]) -> None:
        for line in lines:
            self.warn("This example is no case, because it needs a part of your solutions, varies, or is too long.", line)

    def fails_script(self, names: Dict[str, Any]) -> bool:
        return any(script.differing(script.run(self.author, names, "")) for script in self.scripts)

    def script_cases(self, first_number: int) -> List[Message]:
        return [{"script": script.document(), "example": first_number + i} for i, script in enumerate(self.scripts)]

    def words(self) -> Message:
        try:
            points = float(self.docstring.points)
        except ValueError:
            points = 0
        if not 0 < points <= 1000:
            raise Problem(self.node.lineno, f"The points of {self.name} must be a number above 0 and up to 1000, as in "
                                            "“Points: 3” or “Points: 0.5”.")
        docstring = self.docstring
        classes = [introduction_of(node) for node in self.file.statements
                   if isinstance(node, ast.ClassDef) and node.name in self.given.definitions]
        files = [described(name, content) for name, content in self.files.items()]
        statement = "\n\n".join(filter(None, [docstring.statement, " ".join(classes), *files[:MOST_DESCRIBED]]))
        return {"function": self.name, "title": docstring.title, "statement": statement, "hints": docstring.hints,
                "points": points, "given": self.given.code,
                "files": {name: base64.b64encode(content).decode() for name, content in self.files.items()}}
