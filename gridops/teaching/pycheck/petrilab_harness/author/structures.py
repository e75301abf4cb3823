"""Reads an argument that is made of objects as a list of plain values, and writes Python to make it of another list."""
from __future__ import annotations

import inspect
from functools import partial
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional

from .clues import Clues
from .given import is_data
from .trees import USUAL_WIDTH, Growth, Node, is_a_search_tree

CHAIN = Growth(1)  # which is also the shape of a linked list that is an item of another
MOST_OBJECTS = 100
SEARCH_TREE, FULL_TREE = r"search tree|\bbst\b", r"\bfull\b|(0|zero|no)( \w+)? or (2|two)|exactly (2|two)"


class Structure(NamedTuple):
    kind: type  # of its objects
    values: List[Any]
    assignment: Callable[[str, List[Any]], str]  # gives a variable the structure of some values


def structures_of(argument: Any, clues: Clues) -> List[Structure]:
    """Lists the ways to vary an argument, from the freest to the narrowest."""
    if type(argument) in (list, tuple):
        return list(filter(None, [records_of(argument)]))
    objects = objects_in(argument)
    layout = layout_of(objects) if objects else None
    if layout is None:
        return []
    tree = layout.read(argument)
    return [Structure(layout.kind, tree.labels(), partial(layout.assignment, tree, growth))
            for growth in growths_of(tree, layout, clues)]


def fields_of(thing: Any) -> Dict[str, Any]:
    if isinstance(thing, tuple):
        return dict(zip(getattr(thing, "_fields", ()), thing))
    return dict(getattr(thing, "__dict__", {}))


def parameters_of(callee: Any) -> List[str]:
    try:
        return list(inspect.signature(callee).parameters)
    except (TypeError, ValueError):  # as for most that are written in C
        return []


def records_of(items: Any) -> Optional[Structure]:
    """Reads a list such as [Pupil("Ada", 9), Pupil("Bo", 8)]."""
    kinds, rows = set(map(type, items)), [tuple(fields_of(item).values()) for item in items]
    if len(kinds) != 1 or not all(rows) or not is_data(rows):
        return None
    kind = kinds.pop()
    if any(list(fields_of(item)) != parameters_of(kind) for item in items):
        return None

    def assignment(variable: str, rows: List[Any]) -> str:
        text = ", ".join(f"{kind.__name__}({', '.join(map(repr, row))})" for row in rows)
        return f"{variable} = [{text}]" if type(items) is list else f"{variable} = ({text}{',' * (len(rows) == 1)})"

    return Structure(kind, rows, assignment)


def links_in(value: Any, kind: type) -> List[Any]:
    return [item for item in (value if type(value) is list else [value]) if type(item) is kind]


def objects_in(root: Any) -> List[Any]:
    """Lists the objects of the root's class that it leads to. It lists none if one can be reached in two ways."""
    objects, seen = [root], {id(root)}
    for each in objects:
        for child in (child for value in fields_of(each).values() for child in links_in(value, type(root))):
            if id(child) in seen or len(objects) > MOST_OBJECTS:
                return []
            seen.add(id(child))
            objects.append(child)
    return objects


class Layout(NamedTuple):
    """Says how the objects of a class make a linked list or a tree."""

    kind: type
    label: str  # the field that holds a node's value
    links: List[str]  # the fields that lead to other nodes
    is_listed: bool  # the only link is a list of branches
    parameters: List[str]  # of the constructor, after the label's

    def read(self, thing: Any) -> Node:
        values = [getattr(thing, link) for link in self.links]
        children = values[0] if self.is_listed else values
        label = getattr(thing, self.label)
        return Node(self.read(label).labels() if type(label) is self.kind else label,
                    [self.read(each) if type(each) is self.kind else None for each in children])

    def nothing(self) -> str:
        return self.kind.__name__ + ".empty" if hasattr(self.kind, "empty") else "None"

    def assignment(self, example: Node, growth: Growth, variable: str, labels: List[Any]) -> str:
        if not labels and self.is_listed:
            raise ValueError("such a tree cannot be empty")
        if not labels:
            return f"{variable} = {self.nothing()}"
        return "; ".join(self.statements(variable, example if labels == example.labels() else growth.tree_of(labels)))

    def statements(self, target: str, node: Node) -> Iterator[str]:
        if self.parameters[:len(self.links)] == self.links or self.is_listed:
            yield f"{target} = {self.expression(node)}"
            return
        yield f"{target} = {self.kind.__name__}({node.label!r})"
        for link, child in zip(self.links, node.children):
            yield from self.statements(f"{target}.{link}", child) if child else ()

    def expression(self, node: Node) -> str:
        children = [self.expression(child) if child else self.nothing() for child in node.children]
        if self.is_listed:
            children = [f"[{', '.join(map(self.expression, filter(None, node.children)))}]"]
        while children and children[-1] in (self.nothing(), "[]"):
            children.pop()
        label = self.expression(CHAIN.tree_of(node.label)) if type(node.label) is list else repr(node.label)
        return f"{self.kind.__name__}({', '.join([label, *children])})"


def layout_of(objects: List[Any]) -> Optional[Layout]:
    kind, nodes = type(objects[0]), list(map(fields_of, objects))
    if any(node.keys() != nodes[0].keys() for node in nodes):
        return None
    labels = [name for name in nodes[0] if any(is_a_label(node[name]) for node in nodes)]
    used = {name for node in nodes for name, value in node.items() if links_in(value, kind) and name not in labels}
    used |= {name.replace(one, other) for name in used for one, other in [("left", "right"), ("right", "left")]}
    links = [name for name in nodes[0] if name in used]
    has_other_fields = any(node[name] is not None for node in nodes for name in node.keys() - {*labels, *links})
    if not links or len(labels) != 1 or has_other_fields:
        return None
    return Layout(kind, labels[0], links, type(nodes[0][links[0]]) is list, parameters_of(kind)[1:])


def is_a_label(value: Any) -> bool:
    return type(value) in (int, float, str, bool)


def growths_of(tree: Node, layout: Layout, clues: Clues) -> List[Growth]:
    widths = tree.widths()
    full = [Growth(2, is_full=True)] if set(widths) == {0, 2} else []
    has_another_order = clues.says("heap") or layout.is_listed and clues.says(SEARCH_TREE)
    if has_another_order and not clues.says("^is "):
        return []
    if full and clues.says(FULL_TREE):
        return full
    if layout.is_listed:
        return [Growth(max(*widths, 2 if clues.says("binary") else USUAL_WIDTH)), *full]
    is_meant = clues.says(SEARCH_TREE) or 2 in widths  # since nobody puts the smaller child on the left by chance
    return [Growth(len(layout.links), is_for_search=is_meant and is_a_search_tree(tree)), *full]
