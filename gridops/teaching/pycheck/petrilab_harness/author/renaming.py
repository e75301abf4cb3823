"""Brings in the characters that no example has, if the solution shows that they are like some that the examples have.

It puts a new character in the place of a known one, throughout a call. The two are alike if the answer stays the same,
or has the same exchange.
"""
from __future__ import annotations

import string
from random import Random
from typing import Any, Dict, List

from .draw import Draw
from .search import Search
from .shapes import are_pictures, is_grid, mapped, texts_in
from .signature import Call
from .trials import Trial

CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " "
ALPHABETS = [string.ascii_lowercase, string.ascii_uppercase]
PROBES = ["qzxjvk", "uoiea", "QZXJVK", "UOIEA", "~@^&"]  # the first of each that no example has stands for its kind
TRIES = 3  # known characters, for each new one
WITNESSES = 4  # calls that must agree
MOST_STEPS = 600  # of one of those
EFFORT = 600_000  # steps
MANY_MARKS = 4
MOST_LETTERS = 22  # of an alphabet


class Renaming:
    def __init__(self, search: Search) -> None:
        self.search, self.last_effort = search, search.effort + EFFORT
        self.draw = Draw(Random(search.solution.name), (1, 1), "any")
        examples = search.fairness.ordinary
        self.known = sorted({character for example in examples for character in characters_in(example)})
        light = [trial for trial in search.pool if not trial.outcome.raised and trial.steps <= MOST_STEPS]
        varied = examples + list({trial.answer: trial for trial in light}.values()) + light[::-7]
        texts = [(trial, set(characters_in(trial))) for trial in varied]
        self.having = {old: [trial for trial, text in texts if old in text][:40] for old in self.known}

    def run(self) -> None:
        values = self.search.fairness.ordinary[0].call.named.values()
        if not self.known or any(is_grid(value) or are_pictures([value]) for value in values):  # whose cells are states
            return
        for alphabet in ALPHABETS:
            self.try_alphabet(alphabet)
        groups, is_yes_or_no = self.groups(), self.search.fairness.kinds == {bool}
        for new in (character for character in CHARACTERS if character not in self.known):
            group = [old for group in groups if invites(group, new, is_yes_or_no) for old in group]
            for old in self.draw.shuffled(group)[:TRIES]:
                if self.are_alike(old, new):
                    self.add(self.draw.one_of(self.witnesses(old, new)), old, new)

    def groups(self) -> List[List[str]]:
        """Puts together the known characters that are like the same new one."""
        groups: Dict[str, List[str]] = {}
        probes = [next((new for new in kind if new not in self.known), "") for kind in PROBES]
        for old in self.known:
            for probe in filter(None, probes):
                if self.are_alike(old, probe):
                    groups.setdefault(probe, []).append(old)
        return list(groups.values())

    def try_alphabet(self, alphabet: str) -> None:
        """A solution that turns each letter into something of its own, as a cipher does, is meant for them all."""
        olds = [old for old in self.known if old in alphabet]
        if len(olds) < 2:
            return
        model = self.having[olds[0]][0]
        trials = {new: self.renamed(model, olds[0], new) for new in alphabet}
        answers = {trial.answer for new, trial in trials.items() if not trial.outcome.raised and new not in trial.answer}
        if len(answers) >= MOST_LETTERS:
            for new in alphabet * 3:
                old = self.draw.one_of(olds)
                self.add(self.draw.one_of(self.having[old]), old, new)

    def witnesses(self, old: str, new: str) -> List[Trial]:
        """Leaves out those with the new letter in either case, which a right program may or may not tell apart."""
        return [trial for trial in self.having[old] if new.lower() not in characters_in(trial).lower()][:WITNESSES]

    def are_alike(self, old: str, new: str) -> bool:
        def agrees(trial: Trial) -> bool:
            other, answer = self.renamed(trial, old, new), trial.outcome.answer
            pairs = [(old, new), (old.upper(), new.upper()), (old.lower(), new.lower())]
            answers = (renamed(answer, *pair) for pair in pairs)
            is_same = other.outcome.answer == answer or other.outcome.answer in answers
            return is_same and not other.outcome.raised and other.steps == trial.steps

        witnesses = self.witnesses(old, new) if self.search.effort <= self.last_effort else []
        return bool(witnesses) and all(map(agrees, witnesses))

    def renamed(self, trial: Trial, old: str, new: str) -> Trial:
        named = {name: renamed(value, old, new) for name, value in trial.call.named.items()}
        return self.search.trial(Call(named, trial.call.keywords), self.search.view, self.search.most_steps)

    def add(self, model: Trial, old: str, new: str) -> None:
        search, trial = self.search, self.renamed(model, old, new)
        keeps_habits = all(habit.is_of_characters or habit.holds(trial.call.named) for habit in search.habits)
        is_sound = not trial.outcome.raised and search.fairness.is_answer(trial) and trial.branches() == model.branches()
        if keeps_habits and is_sound and search.is_assumed(trial.call):
            search.add_stretched(trial)


def invites(group: List[str], new: str, is_yes_or_no: bool) -> bool:
    """Tells whether known characters that are alike are so many, or so varied, that they stand for the new one too.

    Most exchanges leave a yes or a no as it was, so there they say less.
    """
    letters, marks = [old for old in group if old.isalpha()], [old for old in group if not old.isalnum()]
    if letters and marks and not is_yes_or_no:
        return True
    if new.isalpha():
        return len(letters) >= 2 and any(old.isupper() == new.isupper() for old in letters)
    return len(marks) >= MANY_MARKS


def renamed(value: Any, old: str, new: str) -> Any:
    return mapped(value, lambda leaf: leaf.replace(old, new) if isinstance(leaf, str) else leaf)


def characters_in(trial: Trial) -> str:
    return "".join(texts_in(list(trial.call.named.values())))
