"""Makes an exercise of a function: its cases, and what the teacher is told of them."""
from __future__ import annotations

import ast
import itertools
import random
import re
from collections import Counter
from typing import Any, Dict, List, NamedTuple, Optional, Set, Tuple

from .. import Message
from ..source import functions_in
from .accepting import Accept
from .assumptions import checked, of_a_precondition
from .choice import Choice
from .clues import ANY_ANSWER, ANY_ORDER, SETTLES_TIES, Clues
from .examples import NOT_DATA, as_json, snapshot
from .exercises import Exercise, File
from .fairness import kind_of
from .framed_cases import FEW_CASES, FramedCases, framed_cases
from .meaning import SECONDS, Meaning
from .ordering import depending_on_order
from .problems import LeftOut, Problem, failure_of
from .questions import Questioner
from .renaming import Renaming
from .rivals import rivals_of
from .script_cases import Script
from .search import MOST_STEPS_OF_AN_EXAMPLE, Search
from .shapes import leaves, size_of
from .signature import Call, Signature, spelt
from .strength import Strength
from .stretching import Stretching
from .summary import summary
from .trials import STOPPED, Risks, Trial
from .uses import AS_A_LIST, IN_ANY_ORDER, WHETHER_ANY, WHOLE, View

MOST_GIVEN = 200  # from a teacher's own generator, for the handout and again for grading
MOST_BYTES = 1 << 20  # of the cases of the handout, and again of those for grading
USUAL_SIZE = 25  # values in a call, beyond which a right program may be slow unless an example has as many
SHOWN_CALLS = 3  # of one example, that count as examples for a student
ENUMERATES = r"combinations|permutations|subsets|subsequences|partitions|all (the )?(possible )?(ways|paths|solutions)"

GIVEN = r"(the |its |their |either |any )?(given |original |input )?(input|argument|original|given|list|grid|dict\w*|matrix)"
KEEPS_ARGUMENTS = (rf"(not|n't|without|never) (chang|modif|mutat|alter)\w* {GIVEN}|leave {GIVEN}s? (\w+ )?unchanged"
                   rf"|itself unchanged|{GIVEN}s? (\w+ )?(must|should|may) not be (changed|modified|mutated)")


class Cases(NamedTuple):
    handout: List[Trial]
    hidden: List[Trial]
    strength: Message


class FunctionExercise(Exercise):
    def __init__(self, file: File, node: ast.FunctionDef, risks: Risks) -> None:
        super().__init__(file, node, risks)
        self.signature = Signature(node)
        self.examples = self.examples_of(node)
        self.examples.run(self.signature)
        self.add_files([self.examples])
        if not self.examples.calls:
            raise LeftOut(node.lineno, f"{self.name} is no exercise, because none of its examples calls it.")
        helpers = functions_in(file.statements).keys() - file.exercises.keys()
        accept = Accept(self.name, self.giver, set(file.exercises)) if "_accept_" + self.name in helpers else None
        words = self.docstring.prose + self.docstring.hints + self.docstring.assumptions
        self.clues = Clues(self.name, words, self.solution.parts)
        self.meaning = Meaning(self.examples, accept, helpers, self.clues.says(ANY_ANSWER))
        self.manner, self.function = self.meaning.manner, self.author.names[self.name]
        # Where several results are right, all of them still agree on whether there is one.
        has_several = self.meaning.has_own_test and self.meaning.may_have_no_result()
        self.view = self.meaning.view or (WHETHER_ANY if has_several else None)
        if self.view == WHOLE and accept is None and self.asks_for_keys_in_order():
            self.view = View("list(", ".items())")
        if self.view in (WHOLE, AS_A_LIST) and accept is None and self.leaves_the_order_open():
            self.view = IN_ANY_ORDER
        self.search = Search(self.solution, self.manner, self.view or WHOLE, self.clues, risks)
        ordinary = [call for _, call, _, outcome in self.meaning.cases if not outcome.raised]
        self.search.assumptions = [checked(text, self.author, node, ordinary) for text in self.docstring.assumptions]
        preconditions = {text: of_a_precondition(text, self.author, ordinary) for text in self.docstring.preconditions()}
        self.search.assumptions += filter(None, preconditions.values())
        self.unread = [text for text, rule in preconditions.items() if rule is None and self.relates_parameters(text)]
        self.doubtful: List[Trial] = []  # inputs that are no cases, though the solution has an answer
        self.telling: Set[str] = set()  # the keys of those that would make the cases stronger

    def make(self, is_quick: bool) -> Message:
        """With is_quick, the examples are its only cases."""
        examples, shown = self.example_trials()
        chosen = Cases(examples, [], {}) if is_quick else self.strengthened(examples)
        cases = self.documents(chosen.handout, shown, is_hidden=False) + self.documents(chosen.hidden, [], is_hidden=True)
        if not self.scripts and not any(case["example"] for case in cases):
            raise LeftOut(self.node.lineno, f"{self.name} is no exercise, because none of its examples can be a case.")
        if not self.scripts and not is_quick and all(case.get("answer", 0) is None for case in cases):
            raise LeftOut(self.node.lineno, f"{self.name} is no exercise, because it has no result. It never returns or "
                                            "prints anything, and it changes no argument.")
        framed = self.framed(chosen, examples)
        self.advise(chosen.handout, is_framed=framed is not None)
        given = {name for noted in self.examples.calls for name in noted.names}
        given |= {name for trial in chosen.handout + chosen.hidden for name in trial.call.named}
        cases.sort(key=lambda case: tuple(case.pop("size")))
        # Code that remembers a larger input may get a smaller one wrong afterwards.
        cases += [{**case, "example": 0} for case in cases if case["example"] == 1 and len(cases) > len(examples)]
        changes = any(noted.changed for noted in self.examples.calls)
        exercise: Message = {
            **self.words(),
            "parameters": self.signature.documents(self.author.names, given),
            "result": self.manner.result,
            "changed": self.manner.changed,
            "changesToo": self.manner.result != "changes" and changes,
            "inPlace": self.is_in_place(),
            "mustKeep": self.manner.result != "changes" and not changes and self.clues.says(KEEPS_ARGUMENTS),
            "accept": self.accepting_code(),
            "cases": cases + self.script_cases(len(shown) + 1),
        }
        covers = "The cases are only its examples, since Petrilab finds no values in them that it could change."
        if len(chosen.handout) > len(examples):
            covers = summary(chosen.handout + chosen.hidden, self.search.habits, self.search.view)
        report = {"covers": covers, **chosen.strength, **self.questions(chosen, examples)}
        if framed is not None:
            exercise["cases"] += framed.cases
            report = framed.report
        return {"exercise": exercise, "warnings": self.warnings, **report}

    def framed(self, chosen: Cases, examples: List[Trial]) -> Optional[FramedCases]:
        """Is for an exercise whose examples have too few calls with plain values to invent more from."""
        def fails_example(names: Dict[str, Any]) -> bool:
            outcomes = (self.manner.observe(names[self.name], each.call, each.view, SECONDS) for each in chosen.handout)
            passes = (self.manner.passes(got, each.outcome, each.call) for got, each in zip(outcomes, chosen.handout))
            return self.fails_script(names) or not all(passes)

        is_enough = len(chosen.handout) >= len(examples) + FEW_CASES or self.view == IN_ANY_ORDER
        if not chosen.strength or self.manner.accept is not None or is_enough:
            return None
        return framed_cases(self, self.signature, self.clues, self.search.assumptions, fails_example)

    def questions(self, chosen: Cases, examples: List[Trial]) -> Message:
        if not chosen.strength or not self.search.examples or self.meaning.view is None:
            return {}
        questioner = Questioner(self.search, self.meaning.view, self.telling)
        invented = chosen.handout[len(examples):] + chosen.hidden
        return {"questions": questioner.questions(invented, self.doubtful), "smallest": questioner.smallest(invented)}

    def leaves_the_order_open(self) -> bool:
        """Tells a list of all the ways to do something, whose order only the examples show."""
        answers = [outcome.answer for *_, view, outcome in self.meaning.cases if not outcome.raised and view == self.view]
        are_lists = all(type(answer) is list and all(type(item) in (list, tuple) for item in answer) for answer in answers)
        can_be_sorted = len(set(map(kind_of, leaves(answers)))) <= 1
        return are_lists and can_be_sorted and self.clues.says(ENUMERATES) and not self.clues.says(r"order|sort|lexico")

    def asks_for_keys_in_order(self) -> bool:
        are_dictionaries = all(type(outcome.answer) is dict for *_, outcome in self.meaning.cases if not outcome.raised)
        is_said = self.clues.says(r"alphabetical order|sorted (by|alphabetically)")
        return are_dictionaries and is_said and self.manner.result == "returns" and "sorted" in self.clues.names

    def is_in_place(self) -> bool:
        """Tells a function that is said to change its first argument, and that also returns it."""
        is_said = self.clues.says(r"in.place") and self.clues.says(r"same (list|array|grid|matrix)|returns? it\b")
        changing = [noted for noted in self.examples.calls if noted.changed]
        return is_said and self.meaning.view == WHOLE and bool(changing) and self.manner.result == "returns"

    def example_trials(self) -> Tuple[List[Trial], List[Trial]]:
        """Returns all the calls that the examples make, and those of them that a student is shown as examples."""
        meaning = self.meaning
        dropped = self.add_scripts([Script(self.examples, meaning.scripted)])
        calls = [(example, call, view) for example, call, view, _ in meaning.cases]
        if meaning.view is not None:
            calls += [(example, call, meaning.view) for example, each in meaning.untaken.items() for call in each]
        self.warn_of_dropped([line for line in dropped if line not in {self.examples.line_of(each[0]) for each in calls}])
        trials, shown = [], []
        seen: Set[Tuple[str, View]] = set()
        counts: Counter[int] = Counter()
        for example, call, view in sorted(calls, key=lambda each: each[0]):
            view = IN_ANY_ORDER if view in (WHOLE, AS_A_LIST) and self.view == IN_ANY_ORDER else view
            trial = self.search.trial(call, view, MOST_STEPS_OF_AN_EXAMPLE)
            if (call.key, view) not in seen and trial.outcome.raised not in STOPPED:
                seen.add((call.key, view))
                counts[example] += 1
                trials.append(trial)
                shown += [trial] * (counts[example] <= SHOWN_CALLS)
        return trials, shown

    def strengthened(self, examples: List[Trial]) -> Cases:
        given = self.given_trials()
        handout, hidden = examples + given[:MOST_GIVEN], given[MOST_GIVEN:]
        choice = Choice(self.search)
        choice.take(handout + hidden)
        strength = Strength(self.author, self.solution, self.manner, self.risks)
        if self.view is not None:
            random.seed(3)
            stated = self.stated_trials()
            handout += choice.take(stated)
            self.search.run([trial.call for trial in examples + stated + given[:20] if trial.call.named])
            self.stretch()
            if self.is_in_place():
                self.search.evident.clear()
            if self.manner.accept is None and not self.clues.says(SETTLES_TIES):
                self.search.drop(strength.with_ties(self.search.pool))
            self.search.drop(depending_on_order(self.search))
            if self.unread and not self.docstring.assumptions:
                self.keep_to_the_examples_ways()
            for rival in rivals_of(self.solution, self.clues):
                self.search.drop(strength.disputed_by(rival, examples, self.search.pool))
            handout += choice.for_handout()
        handout += choice.take(strength.measure(handout, choice.rest(), self.fails_script))
        hidden += choice.for_grading()
        self.telling = strength.telling(self.doubtful)
        unsteady = next((trial for trial in reversed(handout + hidden) if not self.is_steady(trial)), None)
        if unsteady is None:
            return Cases(handout, hidden, strength.document(self.file.text))
        self.warn(f"The result of {self.spell(unsteady.call)} varies from call to call, so only the examples are cases. "
                  f"To allow any right result, write a function _accept_{self.name}(result, ...).")
        return Cases([trial for trial in examples if self.is_steady(trial)], [], {})

    def relates_parameters(self, text: str) -> bool:
        """Leaves out what is said of places and lengths, which the habits see to."""
        parameters = set(re.findall(r"\w+", text)).intersection(self.signature.positional)
        return len(parameters) > 1 and not re.search("index|indices|length", text)

    def keep_to_the_examples_ways(self) -> None:
        """An input that takes a new way through the solution may do so by breaking a precondition."""
        shown = {way for trial in self.search.examples for way in trial.branches()}
        self.search.drop(trial for trial in self.search.pool if not trial.branches() <= shown)
        self.search.evident.clear()
        self.warn(f"Petrilab cannot read the precondition “{self.unread[0]:.200}”, so its cases stay close to your "
                  "examples. To check more, say it in Python too, in a line such as Assume: `n <= len(items)`.")

    def stated_trials(self) -> List[Trial]:
        """Finds the calls that the statement's own sentences make, as in "f(-14.5) should return -15"."""
        calls = [self.signature.bind(arguments, {}) for arguments in self.docstring.calls_in_prose()]
        trials = [self.search.trial(call, self.search.view, self.search.most_steps) for call in calls if snapshot(call)]
        return [trial for trial in trials if not trial.outcome.raised and trial.answer.strip("'") in self.clues.words]

    def stretch(self) -> None:
        if self.search.examples:
            stretching = Stretching(self.search)
            stretching.run()
            self.doubtful = stretching.doubtful
            Renaming(self.search).run()

    def is_steady(self, trial: Trial) -> bool:
        """Asks the teacher's own function, and not the copy that is watched."""
        again = self.manner.observe(self.function, trial.call, trial.view, 10 * SECONDS)
        return self.manner.passes(again, trial.outcome, trial.call)

    def given_trials(self) -> List[Trial]:
        name = "_cases_" + self.name
        if name not in self.author.names:
            return []
        line = functions_in(self.file.statements).get(name, self.node).lineno
        calls: List[Call] = []
        source = self.author.guarded(lambda: iter(self.author.names[name](random.Random(name))), SECONDS)

        def take_one() -> List[object]:
            return list(itertools.islice(source["value"], 1))

        while len(calls) < 2 * MOST_GIVEN:
            # Each is copied as it comes, since a generator may go on to change it.
            reply = self.author.guarded(take_one, 5) if "value" in source else source
            if "error" in reply:
                raise Problem(reply["error"]["line"] or line, f"{name} {failure_of(reply['error'])}.")
            if not reply["value"]:
                break
            calls.append(self.given_call(reply["value"][0], name, line))
        trials = [self.search.trial(call, self.search.view, MOST_STEPS_OF_AN_EXAMPLE) for call in calls]
        return [trial for trial in trials if self.is_given_a_case(trial, line)]

    def given_call(self, arguments: object, generator: str, line: int) -> Call:
        call = snapshot(self.signature.bind(arguments, {})) if isinstance(arguments, tuple) else None
        if call is None:
            names = ", ".join(self.signature.positional) + "," * (len(self.signature.positional) == 1)
            raise Problem(line, f"{generator} must yield tuples of plain data, as in: yield ({names})")
        return call

    def is_given_a_case(self, trial: Trial, line: int) -> bool:
        raised = trial.outcome.raised
        if not raised or any(outcome.raised == raised for *_, outcome in self.meaning.cases):
            return True
        if trial.outcome.line in self.solution.deliberate_lines:
            return False
        failure = "takes too long" if raised in STOPPED else f"raises {raised}"
        raise Problem(trial.outcome.line or line, f"{self.spell(trial.call)}, from _cases_{self.name}, {failure}.")

    def documents(self, trials: List[Trial], shown: List[Trial], is_hidden: bool) -> List[Message]:
        numbers = {id(trial): number for number, trial in enumerate(shown, 1)}
        sizes = [size_of(list(noted.call.named.values()))[0] for noted in self.examples.calls if noted.call]
        usual_size = max([USUAL_SIZE, *sizes])
        cases, room = [], MOST_BYTES
        for trial in trials:
            values = list(trial.call.named.values())
            arguments, answer = as_json(values), as_json(trial.outcome.answer)
            room -= len(trial.call.key) + len(trial.answer)
            if room < 0 or arguments is NOT_DATA or answer is NOT_DATA:
                continue
            case = {"arguments": arguments, "keywords": trial.call.keywords, "example": numbers.get(id(trial), 0),
                    "hidden": is_hidden, "size": (*size_of(values), trial.call.key)}
            case.update({"large": True} if trial.is_large or size_of(values)[0] > usual_size else {})
            case.update({"raises": trial.outcome.raised} if trial.outcome.raised else {"answer": answer})
            cases.append({**case, "view": trial.view._asdict()} if trial.view != WHOLE else case)
        return cases

    def accepting_code(self) -> str:
        accept = self.manner.accept
        if accept is None:
            return ""
        results = [(call, outcome.answer) for _, call, _, outcome in self.meaning.cases if not outcome.raised]
        if results and not any(self.manner.accepts(answer, call, answer) for call, answer in results):
            raise Problem(accept.line, f"{accept.name} does not accept your own result for {self.spell(results[0][0])}. "
                                       "It is given the result and then the arguments, and must return True.")
        if accept.asks_for_more:
            raise Problem(accept.line, f"{accept.name} may call {self.name} only with the arguments that it was given, "
                                       "since the handout has your answers but not your solution.")
        self.warn(f"Students can read {', '.join(accept.given.definitions)} in the handout.", accept.line)
        return accept.given.code

    def advise(self, trials: List[Trial], is_framed: bool) -> None:
        """Tells of what the teacher may expect to be checked, and is not."""
        name, is_whole = self.name, self.meaning.view == WHOLE and self.manner.accept is None
        answers = [trial.outcome.answer for trial in trials]
        if self.meaning.view is None and self.meaning.has_own_test and not is_framed:
            checked = "invented cases check only whether there is one" if self.view else "its examples are its only cases"
            self.warn(f"{name} allows several results, so {checked}. To check more, write a "
                      f"function _accept_{name}(result, ...) that returns True for any right result.")
        sorts = self.view == WHOLE and self.clues.names & {"sorted", "sort"}
        if is_whole and sorts and any(isinstance(each, dict) for each in answers):
            self.warn(f"{name} sorts, but the order of a dictionary's keys is not checked. If it matters, write every "
                      f"example as list({name}(...).items()).")
        if is_whole and self.clues.says(ANY_ORDER) and list in map(type, answers):
            self.warn(f"The statement of {name} allows any order, but its examples ask for one. Write every example as "
                      f"sorted({name}(...)).")
        changed = [each for noted in self.examples.calls for each in noted.changed if each != self.manner.changed]
        if changed and not self.scripts:
            self.warn(f"Students are checked on what {name} {self.manner.result}, but not on how it changes {changed[0]}.")

    def spell(self, call: Call) -> str:
        return f"{spelt(self.name, call):.200}"
