"""Gives a list of labels the shape of a linked list or a tree. The search can then treat a tree as it treats a list."""
from __future__ import annotations

import zlib
from random import Random
from typing import Any, Iterator, List, NamedTuple, Optional

from .clues import Clues
from .shapes import are_trees, is_distinct, is_row, types_in

USUAL_WIDTH = 4  # of a tree whose nodes have a list of branches
IN_SEARCH_ORDER = 0.25  # of the binary trees that need not be, since one seldom is by chance


class Node(NamedTuple):
    label: Any
    children: List[Optional[Node]]  # None where a link leads nowhere

    def walk(self) -> Iterator[Node]:
        yield self
        for child in filter(None, self.children):
            yield from child.walk()

    def labels(self) -> List[Any]:
        return [node.label for node in self.walk()]

    def widths(self) -> List[int]:
        return [len(list(filter(None, node.children))) for node in self.walk()]


class Growth(NamedTuple):
    """Says which shapes the trees of one example may have."""

    width: int  # the most children that a node has
    is_full: bool = False  # a node has all its children, or none
    is_for_search: bool = False

    def tree_of(self, labels: List[Any]) -> Node:
        """The same labels always give the same tree."""
        random = Random(zlib.crc32(repr(labels).encode()))
        if self.is_full:
            return self.grown(labels[:len(labels) - (len(labels) - 1) % self.width], random)
        if self.is_for_search or self.width == 2 and can_be_searched(labels) and random.random() < IN_SEARCH_ORDER:
            return search_tree_of(labels)
        return self.grown(labels, random)

    def grown(self, labels: List[Any], random: Random) -> Node:
        label, *rest = labels
        if self.is_full and rest:
            ends = [2 * random.randrange(len(rest) // 2) + 1]
        else:
            ends = sorted(random.randint(0, len(rest)) for _ in range(self.width - 1))
        parts = [rest[start:end] for start, end in zip([0, *ends], [*ends, len(rest)])]
        return Node(label, [self.grown(part, random) if part else None for part in parts])


def can_be_searched(labels: List[Any]) -> bool:
    return {type(label) for label in labels} in ({int}, {float}, {int, float}, {str}) and is_distinct(labels)


def search_tree_of(labels: List[Any]) -> Node:
    """Inserts the labels in their order, and leaves out any repeat."""
    smaller = [label for label in labels if label < labels[0]]
    larger = [label for label in labels if label > labels[0]]
    return Node(labels[0], [search_tree_of(part) if part else None for part in (smaller, larger)])


def is_a_search_tree(tree: Node) -> bool:
    return can_be_searched(tree.labels()) and search_tree_of(tree.labels()) == tree


def is_a_nested_tree(value: Any) -> bool:
    """Tells a list that has a label and then its branches, such as [1, [2], [3, [4]]]."""
    return type(value) is list and bool(value) and is_row(value[:1]) and all(map(is_a_nested_tree, value[1:]))


def are_nested_trees(samples: List[Any], clues: Clues) -> bool:
    is_said = clues.says("tree") or "branches" in clues.names
    return is_said and all(map(is_a_nested_tree, samples)) and not all(map(is_row, samples))


def is_walked_through(samples: List[Any], clues: Clues) -> bool:
    """Tells lists such as [1, [2, 3]], if the solution calls itself on each part that is a list."""
    lists = [sample for sample in samples if type(sample) is list]
    is_mixed = any(not is_row(sample) and not all(type(item) is list for item in sample) for sample in lists)
    asks_for_types = not clues.names.isdisjoint({"isinstance", "type"})
    return is_mixed and types_in(lists) == {int} and clues.is_recursive and asks_for_types


def have_any_depth(samples: List[Any], clues: Clues) -> bool:
    return are_trees(samples) or are_nested_trees(samples, clues) or is_walked_through(samples, clues)


def nested(tree: Node) -> List[Any]:
    return [tree.label, *map(nested, filter(None, tree.children))]
