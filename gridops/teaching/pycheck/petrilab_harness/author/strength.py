"""Tries each small change to the solution on the cases, and finds inputs that expose those which the cases miss."""
from __future__ import annotations

from typing import Any, Callable, Dict, List, Optional, Set

from .. import Message
from ..main import Submission
from .changes import Change, changes_to
from .rivals import Rival
from .solution import Solution, count_steps
from .trials import STOPPED, Manner, Risks, Trial

# A student's slip is only like one of these changes, so each is exposed several times over.
EXPOSURES = 3
SECONDS = 0.25  # for a changed solution that is slow in a way that its steps do not show
EFFORT = 4_000_000  # steps, for all the changes together
STEPS_OF_A_CALL = 40
MOST_SURVIVORS, MOST_TELLING = 8, 20

NamesTest = Callable[[Dict[str, Any]], bool]


class Strength:
    def __init__(self, author: Submission, solution: Solution, manner: Optional[Manner], risks: Risks) -> None:
        self.author, self.solution, self.manner, self.risks = author, solution, manner, risks
        self.tree = solution.tree()
        self.changes = changes_to(self.tree)
        count_steps(self.tree)
        self.survivors: List[Change] = []
        self.effort = 0

    def measure(self, chosen: List[Trial], others: List[Trial], fails_script: NamesTest) -> List[Trial]:
        """Returns the others that are needed too."""
        added: List[Trial] = []
        others = list(others)
        for number, change in enumerate(self.changes, 1):
            names = self.load(change)
            if names is None:
                continue
            exposing = self.exposing(names, added + chosen, EXPOSURES)
            more = self.exposing(names, others, EXPOSURES - len(exposing), self.effort + self.share(number))
            added += more
            others = [trial for trial in others if all(trial is not each for each in more)] if more else others
            self.solution.meter.reset(200_000)
            if not exposing and not more and not fails_script(names):
                self.survivors.append(change)
        return added

    def load(self, change: Change) -> Optional[Dict[str, Any]]:
        """Returns None for a change that cannot be loaded, or that has ended Python. It counts as caught."""
        if not self.risks.dare():
            return None
        with change.applied():
            names: Optional[Dict[str, Any]] = self.author.guarded(lambda: self.solution.load(self.tree), 1).get("value")
        return names

    def with_ties(self, trials: List[Trial]) -> List[Trial]:
        """Returns those whose answer depends on which of two equals is taken, and gives up the changes that show that."""
        about_ties = [change for change in self.changes if change.alternative.is_about_ties]
        self.changes = [change for change in self.changes if not change.alternative.is_about_ties]
        loaded = filter(None, map(self.load, about_ties[:3]))
        tied = [trial for names in loaded for trial in self.exposing(names, trials, len(trials))]
        self.effort = 0
        return tied

    def disputed_by(self, rival: Rival, examples: List[Trial], trials: List[Trial]) -> List[Trial]:
        """Returns those on which a rival differs, provided that it gets the examples right."""
        count_steps(rival.tree)
        names = self.author.guarded(lambda: self.solution.load(rival.tree, **rival.names), 1).get("value")
        is_right = names is not None and not self.exposing(names, examples, 1)
        disputed = self.exposing(names, trials, len(trials)) if names and is_right else []
        self.effort = 0
        return disputed

    def telling(self, trials: List[Trial]) -> Set[str]:
        """Returns the keys of those that expose a change which has survived."""
        loaded = filter(None, map(self.load, self.survivors[:MOST_SURVIVORS]))
        return {trial.call.key for names in loaded for trial in self.exposing(names, trials, MOST_TELLING)}

    def share(self, number: int) -> int:
        """Few changes need a long search, so each may have more than an equal part of what is left."""
        return max(EFFORT - self.effort, EFFORT // 10) * 5 // (len(self.changes) - number + 10)

    def exposing(self, names: Dict[str, Any], trials: List[Trial], wanted: int, most_effort: int = 10**18) -> List[Trial]:
        found: List[Trial] = []
        meter, function = self.solution.meter, self.solution.entry(names)
        for trial in trials:
            if len(found) >= wanted or self.effort > most_effort or self.manner is None:
                break
            steps = 10 * trial.steps + 500
            meter.reset(steps)
            got = self.manner.observe(function, trial.call, trial.view, SECONDS + trial.steps / 100_000)
            self.effort += STEPS_OF_A_CALL + steps - meter.left
            if got.raised in STOPPED:
                return [trial] * wanted
            if not self.manner.passes(got, trial.outcome, trial.call):
                found.append(trial)
        return found

    def document(self, text: str) -> Message:
        survivors = [{"line": change.original.lineno, "message": change.words(text)} for change in self.survivors]
        return {"changes": len(self.changes), "survivors": survivors}
