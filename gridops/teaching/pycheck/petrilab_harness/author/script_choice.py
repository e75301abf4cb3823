"""Chooses, from the fair scripts that were found for a class, those for the handout and those that are kept for grading."""
from __future__ import annotations

from collections import Counter, defaultdict
from random import Random
from typing import Any, Dict, Iterator, List, Set

from .. import Message
from ..main import Submission
from .draw import Draw
from .liberties import NOT_PLAIN, Done, Result, answer_in, code_of, execute
from .script_search import Invented
from .solution import Solution
from .summary import described, must_raise
from .trials import is_same, lines_of

MOST_VARIED, FOR_HANDOUT, FOR_GRADING = 80, 120, 80
SMALLEST, MORE_SHORT = 60, 240
EXPOSURES = 2  # of each change, since a student's slip is only like it
MOST_STEPS = 50_000  # of one script, on a changed solution
EFFORT = 2_500_000  # steps, for all the searches among the scripts that are not yet taken
STEPS_OF_A_STATEMENT = 30
SECONDS = 5  # for one changed solution


class ScriptChoice:
    def __init__(self, author: Submission, solution: Solution, found: List[Invented]) -> None:
        """Is given the scripts with the smallest first, and keeps them in that order."""
        self.author, self.solution, self.pool = author, solution, found
        self.draw = Draw(Random(solution.name), (1, 1), "any")
        self.taken: Set[int] = set()  # the id of each that is for the handout
        self.effort = 0

    def drop(self, scripts: List[Invented]) -> None:
        unfair = set(map(id, scripts))
        self.pool = [script for script in self.pool if id(script) not in unfair]

    def for_handout(self) -> List[Invented]:
        return [script for script in self.pool if id(script) in self.taken]

    def rest(self) -> List[Invented]:
        return [script for script in self.pool if id(script) not in self.taken]

    def for_grading(self) -> List[Invented]:
        hidden = set(map(id, self.mixed(FOR_GRADING)))
        return [script for script in self.pool if id(script) in hidden]

    def take_varied(self) -> None:
        """Takes the smallest script for each thing that can happen, and then a mixture."""
        smallest: Dict[object, int] = {}
        for script in self.pool:
            for feature in features_of(script):
                smallest.setdefault(feature, id(script))
        self.taken.update(list(dict.fromkeys(smallest.values()))[:MOST_VARIED])
        room = min(FOR_HANDOUT, len(self.pool) * 2 // 3) - len(self.taken)
        self.taken.update(map(id, self.mixed(room)))
        self.take_short()

    def take_short(self) -> None:
        """A script of one or two steps costs a student little, so there is room for many more."""
        self.taken.update(id(script) for script in self.pool[:min(SMALLEST, len(self.pool) // 4)])
        short = [script for script in self.mixed(len(self.pool) * 2 // 3 - len(self.taken)) if len(script) <= 2]
        self.taken.update(map(id, short[:MORE_SHORT]))

    def mixed(self, count: int) -> List[Invented]:
        """Lets no ending crowd out the others, so that a rare True has room."""
        seen: Counter[object] = Counter()
        ranks = {}
        rest = self.draw.shuffled(self.rest())
        for script in rest:
            ending = script[-1].step.kind, outcome_of(script[-1])
            seen[ending] += 1
            ranks[id(script)] = seen[ending] * (3 if script[-1].result.raised else 1)
        return sorted(rest, key=lambda script: ranks[id(script)])[:max(count, 0)]

    def differing(self, names: Dict[str, Any]) -> List[Invented]:
        """Lists the scripts that come out otherwise with another solution."""
        reply = self.author.guarded(lambda: [each for each in self.pool[::-1] if self.differs(each, names)], SECONDS)
        scripts: List[Invented] = reply.get("value", self.pool)
        return scripts

    def expose(self, names: Dict[str, Any]) -> bool:
        """Returns whether a changed solution is caught, and takes more scripts if that needs them."""
        def search() -> bool:
            count = 0
            for script in self.for_handout() + (self.rest() if self.effort < EFFORT else []):
                if self.differs(script, names):
                    self.taken.add(id(script))
                    count += 1
                if count == EXPOSURES or self.solution.meter.left < 0:
                    break
            return count > 0

        return bool(self.author.guarded(search, SECONDS).get("value", True))

    def differs(self, script: Invented, names: Dict[str, Any]) -> bool:
        meter, names = self.solution.meter, dict(names)
        meter.reset(MOST_STEPS * len(script))
        is_same_all_through = all(agree(execute(code_of(done.step.source), names), done.result) for done in script)
        self.effort += (STEPS_OF_A_STATEMENT + MOST_STEPS) * len(script) - meter.left
        return not is_same_all_through


def agree(got: Result, want: Result) -> bool:
    if got.raised or want.raised or got.printed == want.printed:
        return got.raised == want.raised
    if want.printed != want.shown:
        return lines_of(got.printed) == lines_of(want.printed)
    answer = answer_in(want.shown)
    return got.shown == want.shown or answer is not NOT_PLAIN and is_same(answer_in(got.shown), answer)


def outcome_of(done: Done) -> str:
    answer = answer_in(done.result.printed)
    return done.result.raised or (done.result.printed if answer is True or not answer else "something")


def features_of(script: Invented) -> Iterator[object]:
    """Yields each way through a step, and each outcome of a step after each kind of change."""
    for done in script:
        yield from ((done.step.kind, way) for way in sorted(done.ways))
        yield done.step.kind, outcome_of(done)
        yield from ((order, outcome_of(done)) for order in sorted(done.orders))


def document_of(script: Invented) -> List[Message]:
    """Each step comes after all the earlier ones, since in a wrong program any of them may be the cause."""
    steps = [{"source": done.step.source, "want": done.result.printed, "raises": done.result.raised,
              "prints": done.result.printed != done.result.shown, "after": list(range(i))} for i, done in enumerate(script)]
    return [{key: value for key, value in step.items() if value} for step in steps]


def covered_by(scripts: List[Invented]) -> str:
    """Says in a line what the scripts cover, so that a teacher can see what is unfair."""
    values: Dict[str, List[Any]] = defaultdict(list)
    for done in (done for script in scripts for done in script if not done.result.raised):
        for _, call in done.step.calls:
            for name, value in call.named.items():
                values[name].append(value)
    parts = [f"the steps of the examples come in new orders, up to {max(map(len, scripts))} in a case"]
    parts += [f"{name} is {described(each)}" for name, each in values.items()]
    raising = Counter(raised for script in scripts for raised in sorted({done.result.raised for done in script} - {""}))
    parts += [must_raise(count, raised) for raised, count in raising.items()]
    return "In them, " + "; ".join(parts) + "."
