"""Invents cases for an exercise that takes or gives objects or functions, by filling the frames of its examples anew.

The holes of the frames are plain values, so the search treats them as the parameters of a function.
"""
from __future__ import annotations

import ast
import random
import re
import zlib
from functools import partial
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional

from .. import Message
from ..data import NotData
from .assumptions import Assumption
from .choice import Choice
from .clues import ANY_ANSWER, ANY_ORDER, SETTLES_TIES, Clues
from .exercises import Exercise
from .frames import Frame, Framer
from .habit import Habit
from .habits import HIGH_END, INDEX, LOW_END
from .liberties import NOT_PLAIN, answer_in, code_of, execute, shown_by
from .questions import LONGEST_SHOWN, smallest_of
from .rivals import rivals_of
from .search import MOST_STEPS, Search
from .shapes import is_like, is_row, numbers_in, size_of, unique
from .signature import Call, Signature
from .solution import Solution
from .strength import NamesTest, Strength
from .structures import SEARCH_TREE
from .summary import summary
from .trials import Manner, Trial
from .uses import WHOLE

MOST_CASES, MOST_BYTES = 400, 1 << 18  # of the handout, and again of those for grading
FEW_CASES = 20  # that were invented in another way, and are not enough
SECONDS = 10  # for reading the examples
PLACE = f"{INDEX}|^({LOW_END}|{HIGH_END})$"  # for the name of a hole
LAST_DIGITS = re.compile(r"\.\d{9}|-0\.0\b")  # of a float, which are not the same in every right program


class FramedCases(NamedTuple):
    cases: List[Message]
    report: Message  # for the teacher


def own_statements(exercise: Exercise) -> List[ast.stmt]:
    """A class that students are given is no part of the solution."""
    return [each for each in exercise.file.statements
            if not isinstance(each, ast.ClassDef) or each.name not in exercise.given.definitions]


class FramedSolution(Solution):
    """Is called with the values for the holes of a frame, and gives what its last step shows."""

    def __init__(self, exercise: Exercise, frames: List[Frame], signature: Signature, assumptions: List[Assumption]) -> None:
        super().__init__(exercise.name, own_statements(exercise), exercise.author.names)
        self.frames, self.signature, self.assumptions = frames, signature, assumptions
        self.chosen = {frame.example.key: frame for frame in reversed(frames)}

    def frame_for(self, call: Call) -> Frame:
        """Examples with the same holes share their inputs, and each input goes to one of them."""
        if call.key not in self.chosen:
            named = [frame for frame in self.frames if frame.example.keywords == call.keywords]
            alike = [frame for frame in named if all(map(is_like, call.named.values(), frame.example.named.values()))]
            self.chosen[call.key] = (alike or named)[zlib.crc32(call.key.encode()) % len(alike or named)]
        return self.chosen[call.key]

    def entry(self, names: Dict[str, Any]) -> Callable[..., Any]:
        if self.assumptions:
            names = {**names, self.name: partial(self.assuming, names[self.name])}
        return partial(self.answer, names)

    def assuming(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        if any(each.is_broken_by(self.signature.bind(arguments, keywords).named) for each in self.assumptions):
            raise NotData("an input that students need not handle")
        return function(*arguments, **keywords)

    def answer(self, names: Dict[str, Any], /, **values: Any) -> Any:
        call, names = Call(values, tuple(values)), dict(names)
        frame = self.frame_for(call)
        printed, shown = [shown_by(code_of(source), names) for source in frame.sources(call)][-1]
        answer = answer_in(printed) if printed == shown else NOT_PLAIN
        if frame.verdict is not None and answer is not frame.verdict:
            raise NotData("a result that fails the example's test")
        if answer is NOT_PLAIN and LAST_DIGITS.search(printed):
            raise NotData("the text of a float")
        return printed.rstrip() if answer is NOT_PLAIN else answer

    def script_of(self, call: Call) -> List[Message]:
        """Only the last step is checked, or an earlier one that raises an exception."""
        names = dict(self.names)
        steps: List[Message] = []
        for source in self.frame_for(call).sources(call):
            result = execute(code_of(source), names)
            steps.append({"source": source, "after": list(range(len(steps))), "unchecked": True})
            if result.raised:
                break
        steps[-1].update(unchecked=False, want=result.printed, raises=result.raised, prints=result.printed != result.shown)
        return [{key: value for key, value in step.items() if value} for step in steps]


def framed_cases(exercise: Exercise, signature: Signature, clues: Clues, assumptions: List[Assumption],
                 fails_example: NamesTest) -> Optional[FramedCases]:
    """Returns None if no example has a frame, or no other values are fair."""
    frames = exercise.author.guarded(lambda: frames_of(exercise, signature, clues), SECONDS).get("value")
    if not frames:
        return None
    solution = FramedSolution(exercise, frames, signature, assumptions)
    manner = Manner("returns", "", exercise.author.output, None)
    search = Search(solution, manner, WHOLE, clues, exercise.risks)
    random.seed(3)
    examples = unique(frame.example for frame in frames)
    empty = [call for call in with_no_tree(frames, signature) if not search.trial(call, WHOLE, MOST_STEPS).outcome.raised]
    search.assumptions = [Assumption(rule, {}) for rule in cautious_rules(examples)]
    search.run(examples + empty)
    strength = Strength(exercise.author, solution, manner, exercise.risks)
    if not clues.says(SETTLES_TIES):
        search.drop(strength.with_ties(search.pool))
    for rival in rivals_of(solution, clues):
        search.drop(strength.disputed_by(rival, search.examples, search.pool))
    if not search.pool or not all(is_steady(search, trial) for trial in search.pool[::-10]):
        return None
    choice = Choice(search)
    choice.take(trial for trial in search.examples if trial.call in examples)
    handout = choice.take(search.examples) + choice.for_handout()[:MOST_CASES]
    handout += choice.take(strength.measure(handout, choice.rest(), fails_example))
    hidden = choice.for_grading()
    cases = documents(solution, handout, is_hidden=False) + documents(solution, hidden, is_hidden=True)
    shown = {trial.call.key: in_words(solution.script_of(trial.call)) for trial in handout}
    smallest = smallest_of(handout, lambda trial: len(shown[trial.call.key]) <= LONGEST_SHOWN)
    return FramedCases(cases, {"covers": covered_by(handout + hidden, search.habits, frames),
                               "smallest": [shown[trial.call.key] for trial in smallest],
                               **strength.document(exercise.file.text)})


def frames_of(exercise: Exercise, signature: Signature, clues: Clues) -> List[Frame]:
    given = {*exercise.given.definitions, *(name for script in exercise.scripts for name in script.needs())}
    framer = Framer(Solution(exercise.name, own_statements(exercise), exercise.author.names), signature, given, clues)
    frames = list(framer.frames_of(exercise.scripts))
    # The others are then of one node, or of a form that was not understood, whose values may depend on each other.
    frames = [frame for frame in frames if frame.structures()] or frames
    if clues.says(ANY_ORDER):
        frames = [frame for frame in frames if frame.sources(frame.example)[-1].startswith(("sorted(", "set(", "len("))]
    if clues.says(f"{SEARCH_TREE}|heap"):
        frames = [frame for frame in frames if len(frame.example.named) <= 2]  # since more are the keys of its nodes
    return [frame for frame in frames if frame.verdict is not None or not clues.says(ANY_ANSWER)]


def with_no_tree(frames: List[Frame], signature: Signature) -> List[Call]:
    """A linked list or a tree can be None if its annotation says so."""
    return unique(frame.example.with_value(name, []) for frame in frames for name in frame.structures()
                  if signature.allows_none(name))


def cautious_rules(examples: List[Call]) -> Iterator[str]:
    """The teacher is asked nothing about a hole, so a number may count from 1, or be an amount, or a place in an object."""
    has_a_list = any(is_row(value) for call in examples for value in call.named.values())
    for name in filter(str.isidentifier, dict.fromkeys(name for call in examples for name in call.named)):
        values = [call.named[name] for call in examples if name in call.named]
        if all(type(value) is int and value > 0 for value in values):
            yield f"{name} > 0"
        if all(type(value) is int for value in values) and re.search(PLACE, name):
            yield f"{name} >= {min(0, *values)}"
            yield from [] if has_a_list else [f"{name} <= {max(values)}"]
        if all(type(value) is list and tuple in map(type, value) for value in values) and min([0, *numbers_in(values)]) == 0:
            yield f"all(field >= 0 for record in {name} for field in record if type(field) in (int, float))"


def is_steady(search: Search, trial: Trial) -> bool:
    """Asks the teacher's own function, and not the copy that is watched."""
    again = search.manner.observe(search.unwatched, trial.call, WHOLE, SECONDS)
    return search.manner.passes(again, trial.outcome, trial.call)


def documents(solution: FramedSolution, trials: List[Trial], is_hidden: bool) -> List[Message]:
    cases, room = [], MOST_BYTES
    for trial in sorted(trials, key=lambda trial: (size_of(list(trial.call.named.values())), trial.call.key)):
        script = solution.script_of(trial.call)
        room -= len(repr(script))
        if room >= 0:
            cases.append({"script": script, "hidden": is_hidden, "large": trial.is_large})
    return cases


def in_words(script: List[Message]) -> str:
    last = script[-1]
    ending = f"prints {last['want']!r}" if last.get("prints") else f"gives {last.get('want', 'None').strip()}"
    return "; ".join(" ".join(step["source"].split()) for step in script) + " " + ending


def covered_by(trials: List[Trial], habits: List[Habit], frames: List[Frame]) -> str:
    text = summary(trials, habits, WHOLE).replace("In them, ", "In them, the examples have other values: ")
    for name in {name for frame in frames for name in frame.structures()}:
        text = text.replace(f" {name} is a list of", f" {name} is made of")
    return text
