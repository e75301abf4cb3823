"""Works out from the examples of a function what its result is, how that is seen, and which examples are plain calls."""
from __future__ import annotations

from collections import Counter
from typing import Any, Dict, List, Optional, Set, Tuple

from ..calls import viewer
from ..data import from_json
from .accepting import Accept
from .examples import NOT_DATA, Examples, Noted, as_json, is_abridged
from .shapes import CONTAINERS, leaves
from .signature import Call
from .trials import STOPPED, Manner, Outcome, is_same
from .uses import AS_A_LIST, AS_TEXT, WHOLE, Use, View

SECONDS = 1.0  # for one call, as a student has
LENIENT = ("sorted(", "set(", "round(", "list(")


class Meaning:
    def __init__(self, examples: Examples, accept: Optional[Accept], helpers: Set[str], allows_any: bool) -> None:
        """Is given any test of a result, the names of the file's helpers, and whether several results are said to do."""
        self.examples, self.function = examples, examples.author.names[examples.name]
        self.manner = Manner(*self.kind_of_result(), examples.author.output, accept)
        self.cases: List[Tuple[int, Call, View, Outcome]] = []  # each with the example that it is from
        self.scripted: Set[int] = set()  # the examples that those do not account for
        self.untaken: Dict[int, List[Call]] = {}  # the calls behind each of those
        self.has_own_test = False
        for noted in examples.calls:
            self.take(noted, helpers)
        calling = {site.example for site in examples.uses.sites}
        self.scripted |= {i for i in calling if is_abridged(examples.examples[i], examples.results[i])}
        giving_objects = {noted.site.example for noted in examples.calls if noted.returned is NOT_DATA}
        self.scripted |= set(examples.uses.following(giving_objects))
        self.view = self.common_view()
        if allows_any and accept is None and self.view == WHOLE:
            self.view, self.has_own_test = None, True
        if self.view == WHOLE:  # and so a student's code need not be run with one such as "".join(...)
            self.cases = [self.unviewed(*case) for case in self.cases]

    @staticmethod
    def unviewed(example: int, call: Call, view: View, outcome: Outcome) -> Tuple[int, Call, View, Outcome]:
        if view.before.startswith(LENIENT) or outcome.raised or as_json(outcome.unviewed) is NOT_DATA or view == WHOLE:
            return example, call, view, outcome
        return example, call, WHOLE, outcome._replace(answer=outcome.unviewed)

    def shown_arguments(self, noted: Noted) -> Dict[str, List[Use]]:
        """Gives the later uses of each argument that could have been changed."""
        shown = {}
        for place, uses in noted.site.arguments.items():
            name = noted.names[place] if isinstance(place, int) and place < len(noted.names) else str(place)
            if noted.call is None or isinstance(noted.call.named.get(name), CONTAINERS):
                shown[name] = uses
        return shown

    def kind_of_result(self) -> Tuple[str, str]:
        calls = self.examples.calls
        changed = [name for noted in calls for name in noted.changed]
        shown = [name for noted in calls for name in self.shown_arguments(noted)]
        returning = [noted for noted in calls if noted.returned is not None and not self.has_raised(noted)]
        if any(noted.site.results for noted in returning) or returning and not set(shown) & set(changed):
            return "returns", ""
        if any(noted.prints for noted in calls):
            return "prints", ""
        name = next((name for name in shown if name in changed), None) or next(iter(changed + shown), None)
        return ("changes", name) if name else ("returns", "")

    def has_raised(self, noted: Noted) -> bool:
        return noted.returned is NOT_DATA and "error" in self.examples.results[noted.site.example]

    def take(self, noted: Noted, helpers: Set[str]) -> None:
        example, shown = noted.site.example, self.shown_arguments(noted)
        uses, others = noted.site.results, [use for each in shown.values() for use in each]
        if self.manner.result != "returns":
            uses = shown.pop(self.manner.changed, [])
            others = [use for each in shown.values() for use in each]
        if noted.prints and self.manner.result != "prints":
            others.append(Use(example, None))
        uses = [Use(use.example, WHOLE) if use.tester in helpers and self.only_prints(use) else use for use in uses]
        self.has_own_test |= any(use.tester in helpers | {"in"} for use in uses)
        self.scripted |= {use.example for use in others}
        is_unseen = not uses and (self.manner.result != "returns" or noted.returned is None or self.has_raised(noted))
        for use in [Use(example, WHOLE)] if is_unseen or self.has_raised(noted) else uses or [Use(example, None)]:
            if not self.add_case(noted, use.view):
                self.scripted |= {use.example} if uses or is_unseen else set()
                self.untaken.setdefault(use.example, []).extend([noted.call] if noted.call else [])

    def only_prints(self, use: Use) -> bool:
        """Tells a helper such as print_board(result), which shows a result, from one that tests it."""
        result = self.examples.results[use.example]
        is_outermost = self.examples.examples[use.example].source.startswith(use.tester + "(")
        return is_outermost and result["printed"].count("\n") > 1 and not result["shown"]

    def add_case(self, noted: Noted, view: Optional[View]) -> bool:
        if view is None or noted.call is None or self.manner.changed not in ["", *noted.names]:
            return False
        if self.manner.accept is not None and noted.returned is not NOT_DATA:
            view = WHOLE
        outcome = self.manner.observe(self.function, noted.call, view, SECONDS)
        if view == WHOLE and self.manner.result == "returns" and is_known_by_its_text(outcome.answer):
            view, outcome = AS_TEXT, outcome._replace(answer=repr(outcome.answer))
        can_be_kept = outcome.raised not in STOPPED and as_json(outcome.answer) is not NOT_DATA
        if not can_be_kept or bool(outcome.raised) != self.has_raised(noted):
            return False
        is_repeatable = self.manner.result != "returns" or noted.returned in (NOT_DATA, as_json(outcome.unviewed))
        if is_repeatable or view != WHOLE or self.manner.accept is not None:
            self.cases.append((noted.site.example, noted.call, view, outcome))
            return True
        return False

    def common_view(self) -> Optional[View]:
        """Returns how invented cases are seen, or None if the examples leave open which results are right."""
        returning = [(view, outcome) for _, _, view, outcome in self.cases if not outcome.raised]
        if self.manner.accept is not None:
            return next((view for view, _ in returning), WHOLE)
        if self.has_own_test or not returning and self.untaken or not self.cases:
            return None
        wrappers = Counter(view for view, _ in returning if view != WHOLE)
        plain = [outcome.answer for view, outcome in returning if view == WHOLE]
        for view, _ in wrappers.most_common():
            if all(loses_nothing(view, answer) for answer in plain):
                return view
        return WHOLE

    def may_have_no_result(self) -> bool:
        """Tells examples that show a collection where there is a result, and an exception or an empty one where not."""
        found = [noted.returned for noted in self.examples.calls if not self.has_raised(noted)]
        if self.manner.result != "returns" or NOT_DATA in found:
            return False
        results = [from_json(each) for each in found]
        are_collections = all(isinstance(each, (*CONTAINERS, str)) for each in results if each not in (None, False))
        return are_collections and any(results) and (len(results) < len(self.examples.calls) or not all(results))


def is_known_by_its_text(value: object) -> bool:
    return type(value).__module__ in ("datetime", "fractions", "decimal") and as_json(value) is NOT_DATA


def loses_nothing(view: View, answer: Any) -> bool:
    """An example with no wrapper does not speak against one if its result is too plain to need it, as [] is for sorted."""
    if view == AS_A_LIST:
        return isinstance(answer, list)
    if view.before.startswith(("sorted(", "set(")):
        return not isinstance(answer, CONTAINERS) or len(answer) <= 1
    try:
        return "round(" in view.before and is_same(leaves(viewer(*view)(answer)), leaves(answer))
    except Exception:
        return False
