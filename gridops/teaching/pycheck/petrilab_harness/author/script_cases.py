"""Makes a case of the examples that say more than the result of one call. It runs them as they are written."""
from __future__ import annotations

import ast
import doctest
import random
from types import CodeType
from typing import Any, Dict, Iterable, List, Optional, Set

from .. import Message
from ..main import Submission, describe
from ..output import MAX_PRINTED
from ..scripts import compiled, keeping_classes, run_script, with_given
from ..source import names_bound_by
from .examples import SECONDS, Examples, is_abridged, is_as_wanted
from .uses import names_in


class Script:
    """Has the examples that are to be checked, and the earlier ones that set up their variables."""

    def __init__(self, examples: Examples, checked: Iterable[int]) -> None:
        self.examples, self.checked = examples, set(checked)
        trees = examples.uses.trees
        self.binds = [{name for statement in tree.body for name in names_bound_by(statement)} for tree in trees]
        self.mentions = [examples.uses.variables_of(i) | self.binds[i] for i in range(len(trees))]
        self.indices = sorted({i for last in self.checked for i in self.leading_to(last)})
        self.codes: List[CodeType] = [compiled(examples.examples[i].source) for i in self.indices]

    def leading_to(self, last: int) -> List[int]:
        """Lists an example and the earlier ones that touch its variables, back to where those get their values."""
        variables: Set[str] = {"_"}.union(*self.binds)
        wanted, found = self.reads(last) & variables, [last]
        for i in reversed(range(last)):
            is_setting = "seed" in self.examples.examples[i].source or "*" in self.binds[i]
            if self.mentions[i] & wanted or "_" in wanted or is_setting:
                found.append(i)
                wanted = wanted - self.binds[i] - {"_"} | self.reads(i) & variables
        return found[::-1]

    def reads(self, index: int) -> Set[str]:
        """Lists the names that an example uses before it has given them a value."""
        read: Set[str] = set()
        bound: Set[str] = set()
        for statement in self.examples.uses.trees[index].body:
            read |= {node.id for node in names_in(statement) if isinstance(node.ctx, ast.Load)} - bound
            read |= names_bound_by(statement) - bound if isinstance(statement, ast.AugAssign) else set()
            bound |= names_bound_by(statement)
        return read

    def is_loose(self, index: int) -> bool:
        """Tells an example that leaves a part of what is printed open, or its spacing."""
        example = self.examples.examples[index]
        return is_abridged(example, self.examples.results[index]) or bool(example.options.get(doctest.NORMALIZE_WHITESPACE))

    def needs(self) -> Set[str]:
        return set().union(*(self.reads(i) for i in self.indices))

    def run(self, author: Submission, names: Dict[str, Any], given: str) -> Optional[List[Message]]:
        def work() -> List[Message]:
            with keeping_classes(names):
                return run_script(self.codes, with_given(names, given), author.output, describe)

        results: Optional[List[Message]] = author.guarded(work, SECONDS).get("value")
        return results

    def differing(self, results: Optional[List[Message]]) -> Set[int]:
        """Lists the examples that came out otherwise than they did at first."""
        outcomes = dict(zip(self.indices, results or []))
        return {i for i in self.indices if i not in outcomes or not self.agrees(i, outcomes[i])} & self.checked

    def agrees(self, index: int, result: Message) -> bool:
        first, example = self.examples.results[index], self.examples.examples[index]
        if "error" in result or "error" in first:
            return bool(result.get("error", {}).get("type") == first.get("error", {}).get("type"))
        if len(result["printed"].encode()) >= MAX_PRINTED // 4:  # which might leave no room for the rest
            return False
        if is_abridged(example, first):
            return is_as_wanted(example, result["printed"])
        return bool(result["printed"] == first["printed"])

    def unsteady(self, author: Submission, names: Dict[str, Any], given: str) -> Set[int]:
        random.seed(2)
        return self.differing(self.run(author, names, given))

    def document(self) -> List[Message]:
        return [self.step(i) for i in self.indices]

    def step(self, index: int) -> Message:
        example, result = self.examples.examples[index], self.examples.results[index]
        abridged = is_abridged(example, result)
        step = {
            "source": example.source.rstrip(),
            "want": example.want.replace("<BLANKLINE>", "") if abridged else result["printed"],
            "raises": result.get("error", {}).get("type"),
            "prints": result["printed"] != result["shown"],
            "abridged": abridged,
            "anySpacing": abridged or example.options.get(doctest.NORMALIZE_WHITESPACE),
            "unchecked": index not in self.checked,
            "after": [self.indices.index(i) for i in self.leading_to(index)[:-1] if i in self.indices],
        }
        return {key: value for key, value in step.items() if value}
