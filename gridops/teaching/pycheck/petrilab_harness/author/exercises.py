"""What every exercise has: its words, and the examples that are run as they are written. A class has no other cases."""
from __future__ import annotations

import ast
from typing import Any, Dict, Iterator, List, NamedTuple

from .. import Message
from ..main import Submission
from ..source import Definition
from .docstrings import Docstring, on_one_line
from .examples import Examples
from .given import Giver
from .problems import LeftOut, Problem, warning
from .script_cases import Script
from .signature import Signature
from .solution import Solution
from .strength import Strength
from .trials import Risks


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
        self.scripts: List[Script] = []
        self.given = ""  # the code that they need

    def docstring_of(self, node: Definition) -> Docstring:
        try:
            return Docstring(ast.get_docstring(node, clean=False) or "", node.name)
        except ValueError as error:
            raise Problem(node.lineno, f"{node.name} cannot be read: {error}.") from None

    def examples_of(self, node: Definition) -> Examples:
        return Examples(self.author, self.name, self.docstring_of(node).examples, node.body[0].lineno)

    def warn(self, message: str, line: int = 0) -> None:
        self.warnings.append(warning(line or self.node.lineno, message))

    def add_scripts(self, scripts: List[Script]) -> List[int]:
        """Returns the lines of the examples that a student's code could not be run on."""
        solutions = [Solution(name, self.file.statements, self.author.names) for name in self.file.exercises]
        used = {name for solution in solutions for name in solution.uses}
        secret = {name for name in used if not isinstance(self.author.names.get(name), type)}
        given = self.giver.give({name for script in scripts for name in script.needs()}, secret | self.file.exercises.keys())
        classes = {name for name in given.withheld if isinstance(self.file.exercises.get(name), ast.ClassDef)}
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
        needed = self.giver.give({name for script in self.scripts for name in script.needs()}, given.withheld)
        self.given = needed.code
        if needed.definitions:
            self.warn(f"Students can read {', '.join(needed.definitions)} in the handout, since these examples need that.")
        return dropped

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
        return {"function": self.name, "title": docstring.title, "statement": docstring.statement, "hints": docstring.hints,
                "points": points, "given": self.given}


class ClassExercise(Exercise):
    """Its cases are the examples of the class and of its methods."""

    def make(self, is_quick: bool) -> Message:
        methods = [node for node in self.node.body if isinstance(node, ast.FunctionDef)]
        scripts = []
        for examples in map(self.examples_of, [self.node, *methods]):
            examples.run(None)
            if examples.uses.sites or any(self.name in example.source for example in examples.examples):
                scripts.append(Script(examples, range(len(examples.examples))))
        self.warn_of_dropped(self.add_scripts(scripts))
        if not self.scripts:
            raise LeftOut(self.node.lineno, f"{self.name} is no exercise, because none of its examples can be a case.")
        used = " ".join(example.source for script in self.scripts for example in script.examples.examples)
        methods = [node for node in methods if node.name.endswith("__") or f".{node.name}" in used]
        exercise = {
            **self.words(),
            "statement": "\n\n".join([self.docstring.statement, "\n".join(self.notes_on(methods))]).strip(),
            "result": "class",
            "parameters": [],
            "methods": [self.method(node) for node in methods],
            "cases": self.script_cases(1),
        }
        count = sum(len(script.checked) for script in self.scripts)
        made = {"exercise": exercise, "covers": f"The cases are its {count} examples.", "warnings": self.warnings}
        if not is_quick:
            strength = Strength(self.author, self.solution, None, self.risks)
            strength.measure([], [], self.fails_script)
            made.update(strength.document(self.file.text))
        return made

    def method(self, node: ast.FunctionDef) -> Message:
        decorators = {getattr(each, "id", "") for each in node.decorator_list} & {"property", "staticmethod", "classmethod"}
        parameters = Signature(node).documents(self.author.names)
        return {"name": node.name, "parameters": parameters, "decorator": min(decorators, default="")}

    def notes_on(self, methods: List[ast.FunctionDef]) -> Iterator[str]:
        for node in methods:
            for paragraph in self.docstring_of(node).prose[:1]:
                yield f"- `{node.name}`: {on_one_line(paragraph)}"
