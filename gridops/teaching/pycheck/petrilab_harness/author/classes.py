"""Makes an exercise of a class. Its cases are its examples, and short scripts that are made of their steps."""
from __future__ import annotations

import ast
import random
from typing import Any, Dict, Iterator, List, Optional, cast

from .. import Message
from .clues import SETTLES_TIES, Clues
from .docstrings import on_one_line
from .exercises import Exercise, File
from .framed_cases import FEW_CASES, FramedCases, framed_cases
from .problems import LeftOut
from .repertoire import Repertoire
from .rivals import ONLY_ONE, searching_backwards
from .script_cases import Script
from .script_choice import ScriptChoice, covered_by, document_of
from .script_search import Invented, ScriptSearch
from .signature import Signature
from .solution import count_steps
from .strength import Strength
from .templates import CONSTRUCTOR
from .trials import Risks

SECONDS = 20  # for the whole search, which its steps end long before unless the solution is slow in another way
NO_CONSTRUCTOR = cast(ast.FunctionDef, ast.parse("def __init__(self): pass").body[0])


class ClassExercise(Exercise):
    def __init__(self, file: File, node: ast.ClassDef, risks: Risks) -> None:
        super().__init__(file, node, risks)
        self.definition = node
        self.methods = [part for part in node.body if isinstance(part, ast.FunctionDef)]

    def make(self, is_quick: bool) -> Message:
        """With is_quick, the examples are its only cases."""
        self.add_examples()
        used = " ".join(example.source for script in self.scripts for example in script.examples.examples)
        methods = [node for node in self.methods if node.name.endswith("__") or f".{node.name}" in used]
        words = self.words()
        statement = "\n\n".join([words["statement"], "\n".join(self.notes_on(methods))]).strip()
        cases = self.script_cases(1)
        exercise = {**words, "statement": statement, "result": "class", "parameters": [],
                    "methods": [self.method(node) for node in methods], "cases": cases}
        count = sum(len(script.checked) for script in self.scripts)
        made = {"exercise": exercise, "covers": f"The cases are its {count} examples.", "warnings": self.warnings}
        if is_quick:
            return made
        strength = Strength(self.author, self.solution, None, self.risks)
        clues = Clues(self.name, [statement, *self.docstring.hints], self.solution.parts)
        choice = self.choose(strength, clues)
        handout, hidden = choice.for_handout(), choice.for_grading()
        cases += [{"script": document_of(script)} for script in handout]
        cases += [{"script": document_of(script), "hidden": True} for script in hidden]
        framed = self.framed(clues) if len(handout) < FEW_CASES else None
        if framed is not None:
            cases += framed.cases
            return {**made, **framed.report}
        if handout:
            made["covers"] = covered_by(handout + hidden)
        return {**made, **strength.document(self.file.text)}

    def framed(self, clues: Clues) -> Optional[FramedCases]:
        """Is for examples whose steps cannot be taken apart, such as those that play a whole game through a helper."""
        signature = Signature(next((node for node in self.methods if node.name == CONSTRUCTOR), NO_CONSTRUCTOR))
        del signature.positional[:1]  # which is self
        return framed_cases(self, signature, clues, [], self.fails_script)

    def add_examples(self) -> None:
        scripts = []
        all_examples = list(map(self.examples_of, [self.node, *self.methods]))
        self.add_files(all_examples)
        for examples in all_examples:
            examples.run(None)
            if examples.uses.sites or any(self.name in example.source for example in examples.examples):
                scripts.append(Script(examples, range(len(examples.examples))))
        self.warn_of_dropped(self.add_scripts(scripts))
        if not self.scripts:
            raise LeftOut(self.node.lineno, f"{self.name} is no exercise, because none of its examples can be a case.")

    def choose(self, strength: Strength, clues: Clues) -> ScriptChoice:
        """Invents scripts, and measures the strength of those that it chooses."""
        found = self.author.guarded(lambda: self.invent(clues), SECONDS).get("value", []) if self.risks.dare() else []
        choice = ScriptChoice(self.author, self.solution, found)
        random.seed(4)
        if found and choice.differing(self.solution.watched()):
            self.warn(f"What {self.name} gives varies from run to run, so only the examples are cases.")
            choice.drop(found)
        if not clues.says(SETTLES_TIES):
            about_ties = [change for change in strength.changes if change.alternative.is_about_ties]
            strength.changes = [change for change in strength.changes if not change.alternative.is_about_ties]
            for changed in filter(None, map(strength.load, about_ties[:3])):
                choice.drop(choice.differing(changed))
        if clues.says(ONLY_ONE):
            rival = searching_backwards(self.solution)
            count_steps(rival.tree)
            choice.drop(choice.differing(self.solution.load(rival.tree)))
        choice.take_varied()

        def is_caught(names: Dict[str, Any]) -> bool:
            return self.fails_script(names) or choice.expose(names)

        strength.measure([], [], is_caught)
        return choice

    def invent(self, clues: Clues) -> List[Invented]:
        random.seed(3)
        repertoire = Repertoire(self.definition, self.solution, clues)
        for script in self.scripts:
            repertoire.read(script)
        return ScriptSearch(repertoire, repertoire.labels(self.giver.binders)).run()

    def method(self, node: ast.FunctionDef) -> Message:
        decorators = {getattr(each, "id", "") for each in node.decorator_list} & {"property", "staticmethod", "classmethod"}
        parameters = Signature(node).documents(self.author.names)
        return {"name": node.name, "parameters": parameters, "decorator": min(decorators, default="")}

    def notes_on(self, methods: List[ast.FunctionDef]) -> Iterator[str]:
        for node in methods:
            for paragraph in self.docstring_of(node).prose[:1]:
                yield f"- `{node.name}`: {on_one_line(paragraph)}"
