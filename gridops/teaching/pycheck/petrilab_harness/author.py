"""Turns a teacher's set into data: each exercise's words, and its cases with their answers."""
from __future__ import annotations

import ast
import doctest
import inspect
import itertools
import json
from collections import Counter
from random import Random
from typing import Any, Callable, Dict, Iterable, Iterator, List, NamedTuple, Optional

from . import FILENAME, Message, main as plain, source
from .data import NotData, TooLarge, from_json, to_json
from .docstrings import Docstring, paragraphs_of, split_title
from .inputs import Arguments, Inputs, leaves
from .reading import Reading

SECONDS = 1.0  # for one call, as a student has
FEWEST_CASES = 5
MOST_ATTEMPTS = 1500
MOST_GIVEN = 200  # from a teacher's own generator, in each round
MOST_PRINTED = 5000
MOST_BYTES = 1 << 20  # of the cases of one round
REFUSALS = ("AssertionError", "ValueError")
SIDE_EFFECTS = {"prints": "what it prints", "changes": "how it changes its argument"}


class Round(NamedTuple):
    name: str
    reach: int  # the longest side of a grid
    random_cases: int


HANDOUT, GRADING = Round("handout", 5, 40), Round("grading", 7, 100)


class Problem(Exception):
    """Its arguments are a line of the file, and a sentence for the teacher."""


class Outcome(NamedTuple):
    """What one call did, as JSON."""

    returned: str
    printed: str
    first: str  # its first argument afterwards


class Author(plain.Submission):
    def read(self, text: str, request: Message) -> Reading:
        """Any syntax error stops a set, since its teacher is there to mend it."""
        compile(text, FILENAME, "exec", dont_inherit=True)
        return super().read(text, request)

    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        self.module = ast.Module(statements, [])
        return statements

    def handle(self, line: str, loads: Callable[[str], Message]) -> Message:
        request = loads(line)
        if "source" in request:
            return self.load(request)
        functions = source.functions_in(self.module.body)
        if "function" not in request:
            text = ast.get_docstring(self.module) or ""
            title, about = split_title(paragraphs_of(text), request["name"], text)
            names = [name for name, node in functions.items() if name[0] != "_" and ">>>" in (ast.get_docstring(node) or "")]
            strays = [{"line": node.lineno, "message": f"{name} is not used, because there is no exercise {name[7:]}."}
                      for name, node in functions.items() if name.startswith("_cases_") and name[7:] not in names]
            return {"made": {"title": title, "about": about, "functions": names, "warnings": strays}}
        try:
            exercise = Exercise(self, functions[request["function"]])
            return {"made": {"exercise": exercise.document(), "warnings": list(exercise.warnings())}}
        except Problem as problem:
            return {"made": {"line": problem.args[0], "problem": problem.args[1]}}


def failure_of(error: Message) -> str:
    unusual = {"TooSlow": "takes over a second", "AskedForInput": "calls input()"}
    return unusual.get(error["type"]) or f"raises {error['type']}: {error['message']}".rstrip(": ")


class Exercise:
    def __init__(self, author: Author, node: ast.FunctionDef) -> None:
        self.author, self.node, self.name = author, node, node.name
        self.outcomes: Dict[str, Optional[Outcome]] = {}  # by the JSON of the arguments; None if they are no case
        self.cases: List[str] = []
        self.bytes = 0
        try:
            self.function = author.names[self.name]
            self.signature = inspect.signature(self.function)
            self.docstring = Docstring(ast.get_docstring(node, clean=False) or "", self.name)
        except (KeyError, TypeError, ValueError) as error:
            raise Problem(node.lineno, f"{self.name} cannot be read: {error}.") from None
        kinds = [parameter.kind for parameter in self.signature.parameters.values()]
        if not 1 <= len(kinds) <= 8 or max(kinds) > inspect.Parameter.POSITIONAL_OR_KEYWORD:
            raise Problem(node.lineno, f"{self.name} must have from 1 to 8 ordinary parameters, with no * among them.")

    def document(self) -> Message:
        examples = [key for key in dict.fromkeys(self.run_examples()) if self.add(key)]
        if not examples:
            raise Problem(self.node.lineno, f"No example calls {self.name} and gets a result that is small enough to keep.")
        samples = [from_json(json.loads(key)) for key in examples]
        self.generate(samples, HANDOUT)
        self.check_enough(samples[0])
        shown = set(self.cases)
        self.generate(samples, GRADING)
        self.check_steady()
        result = self.effects()[0]
        return {
            "function": self.name,
            "title": self.docstring.title,
            "statement": self.docstring.statement,
            "hints": self.docstring.hints,
            "parameters": [self.describe(parameter) for parameter in self.signature.parameters.values()],
            "result": result,
            "cases": [
                {"arguments": json.loads(key), "answer": self.answer(key, result), "hidden": key not in shown,
                 "example": examples.index(key) + 1 if key in examples else 0}
                for key in sorted(self.cases, key=size_of)],
        }

    def warnings(self) -> Iterator[Message]:
        """Tells of what the teacher may expect to be checked, and is not."""
        result, *others = self.effects()
        unchecked = [SIDE_EFFECTS[effect] for effect in others]
        if any(example.exc_msg for example in self.docstring.examples):
            unchecked.append("that it raises an exception")
        if unchecked:
            message = f"Students are checked on what {self.name} {result}, but not on {' or '.join(unchecked)}."
            yield {"line": self.node.lineno, "message": message}

    def describe(self, parameter: inspect.Parameter) -> Message:
        if parameter.default is parameter.empty:
            return {"name": parameter.name}
        default = self.encode(parameter.default, self.node.lineno, "A default value")
        return {"name": parameter.name, "default": json.loads(default)}

    def encode(self, value: object, line: int, what: str) -> str:
        try:
            return json.dumps(to_json(value))
        except NotData as error:
            raise Problem(line, f"{what} holds a value of the type {error}. Use only numbers, strings, True, False, None, "
                                "lists, tuples, sets and dictionaries.") from None
        except TooLarge:
            raise Problem(line, f"{what} is too large. The limit is 2,500 values, nested up to 8 deep.") from None

    def key_of(self, arguments: Iterable[Any], keywords: Dict[str, Any], line: int) -> str:
        bound = self.signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        return self.encode(list(bound.args), line, "An argument")

    def run_examples(self) -> List[str]:
        """Checks the examples as doctest does, and returns the arguments of the calls in them."""
        keys: List[str] = []
        problems: List[Problem] = []

        def spy(*arguments: Any, **keywords: Any) -> Any:
            try:
                keys.append(self.key_of(arguments, keywords, line))
            except Problem as problem:
                problems.append(problem)
            return self.function(*arguments, **keywords)

        names = {**self.author.names, self.name: spy}
        for example in self.docstring.examples:
            line = self.node.body[0].lineno + example.lineno
            reply = self.author.guarded(lambda: exec(compile(example.source, "<example>", "single"), names), SECONDS)
            if problems:
                raise problems[0]
            check_example(example, reply, line)
        return keys

    def call(self, key: str) -> Optional[Outcome]:
        """Returns None for arguments that are no case."""
        arguments = from_json(json.loads(key))
        reply = self.author.guarded(lambda: self.function(*arguments), SECONDS)
        error = reply.get("error")
        if error and error["type"] in REFUSALS or len(reply["printed"]) > MOST_PRINTED and not error:
            return None
        if error:
            raise Problem(error["line"] or self.node.lineno, f"{self.spell(key)} {failure_of(error)}. "
                          "If students need not handle such an input, rule it out with an assert.")
        try:
            return Outcome(json.dumps(to_json(reply["value"])), reply["printed"], json.dumps(to_json(arguments[0])))
        except TooLarge:
            return None
        except NotData:
            self.encode([reply["value"], arguments[0]], self.node.lineno, f"The result of {self.spell(key)}")
            return None

    def spell(self, key: str) -> str:
        return f"{self.name}({repr(from_json(json.loads(key)))[1:-1]:.200})"

    def add(self, key: str, is_wanted: Callable[[Outcome], bool] = lambda _: True) -> bool:
        if key in self.outcomes or self.bytes > MOST_BYTES:
            return False
        outcome = self.outcomes[key] = self.call(key)
        if outcome is None or not is_wanted(outcome):
            return False
        self.cases.append(key)
        self.bytes += len(key) + sum(map(len, outcome))
        return True

    def add_made(self, arguments: Arguments, is_wanted: Callable[[Outcome], bool] = lambda _: True) -> bool:
        try:
            return self.add(json.dumps(to_json(arguments)), is_wanted)
        except TooLarge:
            return False

    def generate(self, examples: List[Arguments], this: Round) -> None:
        self.bytes = 0
        random = Random(f"{self.name} {this.name}")
        inputs = Inputs(examples, this.reach, source.constants_of(self.name, self.author.module))
        self.add_given(Random(f"{self.name} {this.name} given"), MOST_GIVEN * (1 if this is HANDOUT else 2))
        for arguments in inputs.systematic(random):
            self.add_made(arguments)
        answers: Counter[object] = Counter()

        def is_fresh(outcome: Outcome) -> bool:
            """Keeps room for an answer that is rare, such as True from a strict test."""
            answer = outcome.returned if outcome.returned != "null" else outcome
            answers[answer] += 1
            return answers[answer] <= 0.6 * this.random_cases

        wanted = len(self.cases) + this.random_cases
        for _ in range(MOST_ATTEMPTS):
            if self.add_made(inputs.at_random(random), is_fresh) and len(self.cases) == wanted:
                break
        self.add_near_misses(inputs, random, this)

    def add_near_misses(self, inputs: Inputs, random: Random, this: Round) -> None:
        """A wrong test of True or False is mostly caught by an input that is nearly right, or by a larger number."""
        answers = {key: self.answer(key, "returns") for key in self.cases}
        if not all(isinstance(answer, bool) for answer in answers.values()):
            return
        rare = min((True, False), key=list(answers.values()).count)
        parents = [from_json(json.loads(key)) for key, answer in answers.items() if answer is rare]
        if parents and [type(value) for value in parents[0]] == [int]:
            for number in range(12 * this.reach):
                self.add_made([number])
        for _ in range(this.random_cases if parents else 0):
            choice = max((parents[random.randrange(len(parents))] for _ in range(2)), key=lambda each: len(repr(each)))
            self.add_made(inputs.near(random, choice))

    def add_given(self, random: Random, most: int) -> None:
        name = "_cases_" + self.name
        if name not in self.author.names:
            return
        definition = source.functions_in(self.author.module.body).get(name, self.node)
        keys: List[str] = []
        given = self.author.guarded(lambda: iter(self.author.names[name](random)), SECONDS)
        while len(keys) < most:
            # Each is copied as it comes, since a generator may go on to change it.
            reply = given if "error" in given else self.author.guarded(lambda: list(itertools.islice(given["value"], 1)), 5)
            if "error" in reply:
                raise Problem(reply["error"]["line"] or definition.lineno, f"{name} {failure_of(reply['error'])}.")
            if not reply["value"]:
                break
            keys.append(self.key_of_given(reply["value"][0], definition))
        for key in keys:
            self.add(key)

    def key_of_given(self, arguments: object, definition: ast.FunctionDef) -> str:
        try:
            if isinstance(arguments, tuple):
                return self.key_of(arguments, {}, definition.lineno)
        except TypeError:
            pass
        names = ", ".join(self.signature.parameters) + "," * (len(self.signature.parameters) == 1)
        raise Problem(definition.lineno, f"{definition.name} must yield tuples of arguments, as in: yield ({names})")

    def check_enough(self, example: Arguments) -> None:
        fewest = min(2 ** len(example), FEWEST_CASES) if all(type(value) is bool for value in example) else FEWEST_CASES
        if len(self.cases) < fewest:
            raise Problem(self.node.lineno, f"{self.name} has too few cases: {len(self.cases)}, and it needs {fewest}. "
                          f"Add examples, or yield more inputs from a function _cases_{self.name}(random).")

    def check_steady(self) -> None:
        for key in reversed(self.cases):
            if self.call(key) != self.outcomes[key]:
                raise Problem(self.node.lineno, f"The result of {self.spell(key)} varies from call to call. It must not "
                              "depend on chance, on the time or on earlier calls.")

    def effects(self) -> List[str]:
        """Lists what the function does on any of its cases. The first of them is its result."""
        outcomes = {key: outcome for key, outcome in self.outcomes.items() if outcome}
        does = {
            "returns": any(outcome.returned != "null" for outcome in outcomes.values()),
            "prints": any(outcome.printed for outcome in outcomes.values()),
            "changes": any(json.loads(outcome.first) != json.loads(key)[0] for key, outcome in outcomes.items()),
        }
        if not any(does.values()):
            raise Problem(self.node.lineno, f"{self.name} has no result. It never returns or prints anything, "
                          "and it does not change its first argument.")
        return [effect for effect in does if does[effect]]

    def answer(self, key: str, result: str) -> Any:
        outcome = self.outcomes[key]
        assert outcome is not None
        if result == "prints":
            return outcome.printed
        return json.loads(outcome.returned if result == "returns" else outcome.first)


def check_example(example: doctest.Example, reply: Message, line: int) -> None:
    error = reply.get("error")
    if error and not (example.exc_msg or "").startswith(error["type"]):
        raise Problem(line, f"This example {failure_of(error)}.")
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
    if error or doctest.OutputChecker().check_output(example.want, reply["printed"], flags):
        return
    if not is_same_value(example.want, reply["printed"]):
        said, got = (" ".join(text.split())[:200] or "nothing" for text in (example.want, reply["printed"]))
        raise Problem(line, f"This example says {said}, but the function gives {got}.")


def is_same_value(text: str, other: str) -> bool:
    """Allows for other quotation marks, and for another order in a set or a dictionary."""
    try:
        value, other_value = ast.literal_eval(text.strip()), ast.literal_eval(other.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False
    return bool(value == other_value) and type(value) is type(other_value)


def size_of(key: str) -> Any:
    """Puts fewer values first, and then plainer ones."""
    values = list(leaves(from_json(json.loads(key))))
    numbers = [value for value in values if type(value) in (int, float)]
    count = sum(max(len(value), 1) if isinstance(value, str) else 1 for value in values)
    return count, sum(number < 0 for number in numbers), sum(map(abs, numbers)), key


def main(path: str) -> None:
    plain.main(path, Author)
