"""Looks for fair inputs that reach every part of the solution, and that give its rare answers."""
from __future__ import annotations

from collections import defaultdict
from random import Random
from typing import Dict, Iterable, Iterator, List, Optional, Set, Tuple

from ..data import NotData, TooLarge, to_json
from .assumptions import Assumption
from .clues import Clues
from .draw import Draw
from .fairness import Fairness
from .habit import Habit
from .habits import habits_of
from .listing import far_numbers, listed_calls
from .neighbours import twice_edited, with_other_strays
from .shapes import CONTAINERS, dimensions, size_of, texts_in
from .signature import Call
from .solution import Solution
from .sources import Source
from .trials import FIRST_CHARACTER, STOPPED, Manner, Outcome, Risks, Trial
from .uses import WHOLE, View

MOST_STEPS = 20_000  # for an invented input, unless an example takes more
MOST_STEPS_OF_AN_EXAMPLE = 1_000_000
STEPS_OF_A_CALL = 150  # what inventing and making a call cost, besides its own steps
EFFORT = 1_500_000  # steps, for the whole search
EFFORT_OF_LISTS = 200_000
FAR_SECONDS = 20  # which only a solution that is slow in a way that its steps do not show would need
RARE_YESES = 4
YES_AND_NO = [{"true", "false"}, {"'yes'", "'no'"}, {"'valid'", "'invalid'"}]
SCOUTS, ATTEMPTS = 250, 2200


class Search:
    def __init__(self, solution: Solution, manner: Manner, view: View, clues: Clues, risks: Risks) -> None:
        self.risks = risks
        self.assumptions: List[Assumption] = []
        self.solution, self.manner, self.view, self.clues = solution, manner, view, clues
        self.function = solution.entry(solution.watched())
        self.unwatched = solution.entry(solution.names)
        self.random = Random(solution.name)
        self.examples: List[Trial] = []
        self.habits: List[Habit] = []
        self.tried: Set[str] = set()
        self.effort, self.most_steps = 0, MOST_STEPS
        self.doubtful: List[Habit] = []  # that may hold of the examples by chance
        self.attempts: List[Trial] = []  # fair or not
        self.small: List[Trial] = []  # of every small shape
        self.combined: List[Trial] = []  # of the parts of the examples
        self.listed: List[Trial] = []  # the tiniest, and those that are one step from an example
        self.evident: List[Trial] = []  # beyond the habits, with an empty value or a large number
        self.stretched: List[Trial] = []  # that are larger than the others, or have other characters
        self.pool: List[Trial] = []  # all that are fair
        self.strays: List[Trial] = []  # that break a habit
        self.near_misses: Set[str] = set()  # the keys of those that differ little from one with another answer
        self.by_answer: Dict[str, List[Trial]] = defaultdict(list)
        self.by_way: Dict[int, List[Trial]] = defaultdict(list)

    def trial(self, call: Call, view: View, steps: int) -> Trial:
        meter = self.solution.meter
        meter.reset(steps)
        outcome = Outcome(raised="TooSlow")
        if self.risks.dare():
            outcome = self.manner.observe(self.function, call, view, 1 + steps / 200_000)
        self.effort += STEPS_OF_A_CALL + steps - meter.left
        if outcome.raised in ("TooSlow", "MemoryError"):
            self.effort += EFFORT // 4
        try:
            to_json(outcome.answer)
        except (NotData, TooLarge) as error:
            outcome = Outcome(raised=type(error).__name__)
        answer = outcome.raised or repr(outcome.answer)
        # A character that is rare in an answer, as an 8 is in Minesweeper, is sought as a rare way through the code is.
        ways = frozenset(meter.ways | {ord(each) * FIRST_CHARACTER for each in set(answer) if not each.isalpha()})
        return Trial(call, view, outcome, answer, ways, frozenset(meter.wraps), steps - meter.left)

    def run(self, examples: List[Call]) -> None:
        trials = (self.trial(call, self.view, MOST_STEPS_OF_AN_EXAMPLE) for call in examples)
        self.examples = [trial for trial in trials if trial.outcome.raised not in STOPPED]
        if not self.examples:
            return
        self.effort, self.tried = 0, {call.key for call in examples}
        self.most_steps = max(MOST_STEPS, min(max(each.steps for each in self.examples), 10 * MOST_STEPS))
        self.fairness = Fairness(self.examples, self.solution, self.manner, self.clues)
        source = Source([each.call for each in self.fairness.ordinary], self.clues, self.random)
        scouts = self.settle_habits(source)
        for trial in self.examples:
            self.index(trial)
        self.small = [trial for trial in map(self.attempt, source.systematic()) if trial]
        self.combined = [trial for trial in map(self.attempt, source.combined()) if trial]
        for trial in scouts:
            self.admit(trial)
        self.scan_numbers()
        self.explore(source)
        self.list_one_by_one()
        if self.adopt_habits_against_crashes(self.attempts):
            self.drop(trial for trial in self.pool if not trial.outcome.raised and not self.keeps_habits(trial.call))
        if self.fairness.exceptions:
            self.drop_chance_refusals()
        self.try_empty_values()
        self.try_far_numbers()
        self.evident = [trial for trial in self.evident if self.is_assumed(trial.call)]

    def list_one_by_one(self) -> None:
        """It has an effort of its own, so that a slow solution still gets its tiny inputs."""
        self.effort = min(self.effort, EFFORT - EFFORT_OF_LISTS)
        examples = [each.call for each in self.fairness.ordinary]
        known = {trial.call.key: trial for trial in self.pool}
        refused = [each.call for each in self.examples if each.outcome.raised]
        calls = [*with_other_strays(refused), *listed_calls(examples, self.clues, bool(refused))]
        for call in [*self.near_a_rare_yes(), *calls]:
            trial = known.get(call.key) or self.attempt(call)
            self.listed += [trial] if trial else []

    def near_a_rare_yes(self) -> Iterator[Call]:
        """A check such as that of a book's number may be too lenient, which shows only where two faults cancel out."""
        accepted = self.by_answer.get("True", [])
        if len(self.by_answer) == 2 and 0 < 4 * len(accepted) < len(self.pool):
            texts = [text for each in self.fairness.ordinary for text in texts_in(list(each.call.named.values()))]
            for call in (trial.call for trial in accepted[-RARE_YESES:] if len(trial.call.named) == 1):
                yield from twice_edited(call, texts)

    def try_far_numbers(self) -> None:
        call = self.fairness.ordinary[0].call
        returning = [each for each in self.examples + self.pool if not each.outcome.raised]
        if {tuple(map(type, each.call.named.values())) for each in returning} != {(int,)}:
            return
        numbers = self.manner.observe(lambda: list(far_numbers(returning, self.unwatched)), Call({}, ()), WHOLE, FAR_SECONDS)
        for number in numbers.answer or []:
            trial = self.trial(call.with_value(next(iter(call.named)), number), self.view, self.most_steps)
            is_stated = all(habit.holds(trial.call.named) for habit in self.habits if habit.is_stated)
            trial = trial._replace(is_large=True)
            self.evident += [trial] * (is_stated and not trial.outcome.raised and self.fairness.is_ordinary(trial))

    def try_empty_values(self) -> None:
        """No example has one, so it is kept only where nobody could doubt the answer."""
        firm = [habit for habit in self.habits if not habit.allows_the_evident]
        for name in [habit.names[0] for habit in self.habits if habit.allows_the_evident]:
            for example in self.fairness.ordinary[:6]:
                value = example.call.named.get(name)
                if isinstance(value, (*CONTAINERS, str)) and not dimensions(value):
                    call = example.call.with_value(name, type(value)())
                    if all(habit.holds(call.named) for habit in firm):
                        trial = self.trial(call, self.view, self.most_steps)
                        self.evident += [trial] * self.fairness.is_evident(trial, name)

    def settle_habits(self, source: Source) -> List[Trial]:
        """Tries inputs that keep only the firm habits, to see which others the solution depends on."""
        ordinary = self.fairness.ordinary
        says_yes_or_no = any(pair <= {each.answer.lower() for each in ordinary} for pair in YES_AND_NO)
        judges_form = says_yes_or_no and sum(isinstance(value, str) for value in ordinary[0].call.named.values()) < 2
        candidates = habits_of([each.call.named for each in ordinary], self.clues, judges_form)
        self.habits = [habit for habit in candidates if habit.is_firm]
        doubtful = self.doubtful = [habit for habit in candidates if not habit.is_firm]
        scouts = []
        for i in range(SCOUTS):
            call = source.invented(4) if i % 2 else source.varied(ordinary[i // 2 % len(ordinary)].call)
            call = mended(call, self.habits + doubtful * (i % 3 == 0))
            if call.key not in self.tried and self.keeps_habits(call) and self.effort < EFFORT / 3:
                self.tried.add(call.key)
                scouts.append(self.trial(call, self.view, self.most_steps))
        self.habits += [habit for habit in doubtful if habit.is_stated and not is_the_question(habit, scouts + ordinary)]
        self.habits += [habit for habit in doubtful if habit.is_suggested and self.depends_on(habit, scouts)]
        self.adopt_habits_against_crashes(scouts)
        return scouts

    def adopt_habits_against_crashes(self, trials: List[Trial]) -> bool:
        """Tells whether it found any."""
        count = len(self.habits)
        accidents = {id(trial) for trial in trials if self.fairness.is_accident(trial)}
        while len(accidents) > 1:
            keeping = [trial for trial in trials if self.keeps_habits(trial.call)]
            shares = [crashes_prevented(habit, keeping, accidents) for habit in self.doubtful]
            if not any(shares):
                break
            self.habits.append(self.doubtful[shares.index(max(shares))])
        return len(self.habits) > count

    def depends_on(self, habit: Habit, scouts: List[Trial]) -> bool:
        """Tells whether the order of a list changes the result, unless that is what the function is asked about."""
        def in_order(call: Call) -> Call:
            return call.with_value(habit.names[0], sorted(call.named[habit.names[0]], key=repr))

        others = [trial for trial in scouts if not trial.outcome.raised and not habit.holds(trial.call.named)][:30]
        differs = any(self.trial(in_order(each.call), self.view, self.most_steps).answer != each.answer for each in others)
        return differs and not is_the_question(habit, scouts)

    def drop_chance_refusals(self) -> None:
        """A refused input may break only those habits which the solution checks, and so nearly always refuses."""
        usual_lines = {trial.outcome.line for trial in self.examples + self.pool if self.keeps_habits(trial.call)}
        unchecked = []
        for habit in self.habits:
            strays = [trial for trial in self.strays if not habit.holds(trial.call.named)]
            refused = [trial for trial in strays if self.fairness.is_refusal(trial)]
            is_shown = not all(habit.holds(trial.call.named) for trial in self.examples)
            has_own_check = any(trial.outcome.line not in usual_lines for trial in refused)
            has_own_check |= not habit.is_of_size and all(map(is_immediate, refused))
            if len(refused) < 0.8 * len(strays) or not is_shown and not has_own_check:
                unchecked.append(habit)
        self.drop(trial for trial in self.strays if not all(habit.holds(trial.call.named) for habit in unchecked))

    def drop(self, trials: Iterable[Trial]) -> None:
        unfair = set(map(id, trials))
        self.pool = [trial for trial in self.pool if id(trial) not in unfair]
        self.small = [trial for trial in self.small if id(trial) not in unfair]
        self.combined = [trial for trial in self.combined if id(trial) not in unfair]
        self.listed = [trial for trial in self.listed if id(trial) not in unfair]
        self.stretched = [trial for trial in self.stretched if id(trial) not in unfair]

    def add_stretched(self, trial: Trial) -> None:
        self.stretched.append(trial)
        self.pool.append(trial)

    def is_assumed(self, call: Call) -> bool:
        return not any(assumption.is_broken_by(call.named) for assumption in self.assumptions)

    def keeps_habits(self, call: Call) -> bool:
        return all(habit.holds(call.named) for habit in self.habits)

    def broken_by(self, trial: Trial) -> Tuple[int, ...]:
        return tuple(i for i, habit in enumerate(self.habits) if not habit.holds(trial.call.named))

    def attempt(self, call: Call, is_spoilt: bool = False) -> Optional[Trial]:
        """An input that breaks a habit is still tried now and then, if the solution may have a refusal for it."""
        may_be_refused = bool(self.fairness.exceptions) and (is_spoilt or self.random.random() < 0.3)
        call = call if may_be_refused else mended(call, self.habits)
        key = call.key
        if key in self.tried or self.effort > EFFORT or not (may_be_refused or self.keeps_habits(call)):
            return None
        self.tried.add(key)
        return self.admit(self.trial(call, self.view, self.most_steps), is_spoilt) if self.is_assumed(call) else None

    def admit(self, trial: Trial, is_spoilt: bool = False) -> Optional[Trial]:
        is_stray = not self.keeps_habits(trial.call)
        self.attempts.append(trial)
        self.strays += [trial] * is_stray
        if trial.outcome.raised:
            is_fair = self.fairness.is_refusal(trial)
        else:
            is_fair = not is_stray and not is_spoilt and self.fairness.is_ordinary(trial)
            trial = trial._replace(is_large=self.fairness.is_large(trial))
        if not is_fair or not self.is_assumed(trial.call):
            return None
        self.pool.append(trial)
        self.index(trial)
        return trial

    def index(self, trial: Trial) -> None:
        self.by_answer[trial.answer].append(trial)
        for way in sorted(trial.ways):
            self.by_way[way].append(trial)

    def scan_numbers(self) -> None:
        """A function of one whole number may have a rare answer for any of them."""
        call = self.fairness.ordinary[0].call
        if [type(value) for value in call.named.values()] == [int]:
            for number in range(-3, 600 if len(self.by_answer) <= 5 else 130):
                self.attempt(call.with_value(next(iter(call.named)), number))

    def explore(self, source: Source) -> None:
        draw = Draw(self.random, (1, 1), "any")
        for i in range(ATTEMPTS):
            if self.effort > EFFORT:
                return
            if i % 3 == 0:
                self.attempt(source.invented(5 if i % 2 else 7))
                continue
            parent = self.parent(draw)
            is_spoilt = bool(self.fairness.exceptions) and i % 10 == 1
            child = self.attempt(source.spoilt(parent.call) if is_spoilt else source.varied(parent.call), is_spoilt)
            if child and child.answer != parent.answer:
                self.near_misses.add(child.call.key)

    def parent(self, draw: Draw) -> Trial:
        """A rare answer or a rare way through the code is as likely to be chosen as a common one."""
        if draw.chance(0.15):
            group = self.examples
        elif len(self.by_answer) <= 12 and draw.chance(0.7) or not self.by_way:
            group = draw.one_of(list(self.by_answer.values()))
        else:
            group = min((draw.one_of(list(self.by_way.values())) for _ in range(2)), key=len)
        rivals: List[Trial] = [draw.one_of(group), draw.one_of(group)]
        return max(rivals, key=variety_of)


def mended(call: Call, habits: Iterable[Habit]) -> Call:
    for habit in habits:
        if habit.mend is not None and not habit.holds(call.named):
            try:
                call = call.with_value(habit.names[0], habit.mend(*habit.values_in(call.named) or ()))
            except (TypeError, IndexError):
                pass  # and it still breaks the habit
    return call


def crashes_prevented(habit: Habit, trials: List[Trial], accidents: Set[int]) -> float:
    """Returns the share of the inputs without the habit that crash, if that is clearly more than of those with it."""
    crashes: Dict[bool, List[bool]] = {True: [], False: []}
    for trial in trials:
        crashes[habit.holds(trial.call.named)].append(id(trial) in accidents)
    within, outside = (sum(crashes[keeps]) / max(len(crashes[keeps]), 1) for keeps in (True, False))
    is_clear = len(crashes[True]) >= 3 and len(crashes[False]) >= 8 and outside >= max(0.25, 4 * within)
    return outside if is_clear else 0


def is_immediate(refusal: Trial) -> bool:
    """Tells one that took no more than a look through the arguments."""
    return refusal.steps <= 2 + size_of(list(refusal.call.named.values()))[0]


def is_the_question(habit: Habit, trials: List[Trial]) -> bool:
    """A function that says whether a list is sorted gives one answer for all that are, and must be given others too."""
    answers = {trial.answer for trial in trials if habit.holds(trial.call.named) and not trial.outcome.raised}
    has_both = {"True", "False"} <= {trial.answer for trial in trials}
    return has_both and len(answers) == 1 and sum(habit.holds(trial.call.named) for trial in trials) >= 10


def variety_of(trial: Trial) -> int:
    """Prefers an input that is neither tiny nor all one value."""
    text = repr(list(trial.call.named.values()))
    return min(len(text), 45) + 3 * min(len(set(text)), 9)
