"""Reads from the text of some examples what each does with the result of a call, and with its arguments afterwards."""
from __future__ import annotations

import ast
import doctest
from typing import Dict, Iterator, List, NamedTuple, Optional, Set

from ..source import names_bound_by

# These may stand around a call, and are then part of how its result is seen.
WRAPPERS = {"sorted", "set", "frozenset", "list", "tuple", "dict", "round", "len", "sum", "min", "max", "str", "repr",
            "int", "float", "bool", "map", "reversed", "enumerate", "zip", "range"}
# These pass a value on whole.
SHOWING = (ast.Expr, ast.Assign, ast.Assert, ast.For, ast.Tuple, ast.List, ast.Dict, ast.ListComp, ast.GeneratorExp)


class View(NamedTuple):
    """Is the text around a call."""

    before: str = ""
    after: str = ""


WHOLE, AS_A_LIST, AS_TEXT = View(), View("list(", ")"), View("repr(", ")")
WHETHER_ANY, IN_ANY_ORDER = View("bool(", ")"), View("sorted(", ")")


class Use(NamedTuple):
    example: int
    view: Optional[View]  # None if the value goes into some other test
    tester: str = ""  # the function that it is then given to, or "in"


class Site:
    """Is a place where an example names the exercise."""

    def __init__(self, example: int, node: ast.Name) -> None:
        self.example, self.node = example, node
        self.results: List[Use] = []
        self.arguments: Dict[object, List[Use]] = {}  # by position or keyword, for those that are looked at afterwards


class Uses:
    def __init__(self, examples: List[doctest.Example], function: str) -> None:
        self.examples, self.function = examples, function
        self.trees = [parsed(example.source) for example in examples]
        nodes = [node for tree in self.trees for node in ast.walk(tree)]
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.sites = [Site(i, node) for i, tree in enumerate(self.trees) for node in names_in(tree)
                      if node.id == function and isinstance(node.ctx, ast.Load)]
        for site in self.sites:
            call = self.parents[site.node]
            if isinstance(call, ast.Call) and call.func is site.node:
                site.results = list(self.uses_of(call, site.example))
                site.arguments = self.later_uses_of_arguments(call, site.example)
            else:  # as in map(function, items)
                site.results = [Use(site.example, WHOLE)]

    def uses_of(self, node: ast.expr, example: int) -> Iterator[Use]:
        outer = node
        while self.wraps(self.parents[outer], outer):
            outer = self.around(outer)
        view, parent = self.view_of(node, outer, example), self.parents[outer]
        targets = getattr(parent, "targets", None) or [getattr(parent, "target", None)]
        if outer is node and isinstance(parent, (ast.Assign, ast.AnnAssign)) and isinstance(targets[0], ast.Name):
            yield from self.later_uses(targets[0].id, parent, example)
        elif isinstance(parent, (ast.For, ast.comprehension, ast.Starred)) and view == WHOLE:
            yield Use(example, AS_A_LIST)
        elif isinstance(parent, ast.Expr) and not self.examples[example].want and outer is node:
            yield from self.later_uses("_", parent, example)
        elif self.shows(parent, outer, example):
            yield Use(example, view)
        else:
            yield Use(example, None, tester_in(parent, outer))

    def around(self, node: ast.AST) -> ast.expr:
        parent = self.parents[node]
        outer = self.parents[parent] if isinstance(parent, (ast.Attribute, ast.comprehension)) else parent
        assert isinstance(outer, ast.expr)
        return outer

    def wraps(self, parent: ast.AST, node: ast.expr) -> bool:
        """Tells whether the parent is a way of looking at the node that needs nothing else from the examples."""
        grandparent = self.parents.get(parent)
        if isinstance(parent, ast.Call):
            is_join = isinstance(parent.func, ast.Attribute) and parent.func.attr == "join"
            could = node in parent.args and (is_join or getattr(parent.func, "id", "") in WRAPPERS)
        elif isinstance(parent, ast.Attribute):
            could = isinstance(grandparent, ast.Call) and grandparent.func is parent
        elif isinstance(parent, ast.comprehension):
            could = parent.iter is node
        else:
            could = isinstance(parent, ast.Subscript) and parent.value is node and isinstance(parent.ctx, ast.Load)
        if not could:
            return False
        outer = self.around(node)
        others = [name for name in names_in(outer) if name not in names_in(node)]
        own = {name.id for name in others if isinstance(name.ctx, ast.Store)}
        own |= {part.arg for part in ast.walk(outer) if isinstance(part, ast.arg)}
        return all(name.id in WRAPPERS | own and name.id != "result" for name in others)

    def view_of(self, node: ast.expr, outer: ast.expr, example: int) -> View:
        lines = self.examples[example].source.encode().splitlines(keepends=True)

        def offset(line: Optional[int], column: Optional[int]) -> int:
            return sum(map(len, lines[:(line or 1) - 1])) + (column or 0)

        text = b"".join(lines)
        before = text[offset(outer.lineno, outer.col_offset):offset(node.lineno, node.col_offset)]
        after = text[offset(node.end_lineno, node.end_col_offset):offset(outer.end_lineno, outer.end_col_offset)]
        return View(before.decode().strip() + " " * before.endswith(b"in "), after.decode().rstrip())

    def shows(self, parent: ast.AST, node: ast.expr, example: int) -> bool:
        """Tells whether only one value of the node makes the example come out right."""
        if isinstance(parent, ast.Compare):
            is_denied = self.examples[example].want.strip() == "False"
            return all(isinstance(test, (ast.Eq, ast.Is)) for test in parent.ops) and not is_denied
        if isinstance(parent, ast.Call):
            return getattr(parent.func, "id", "") in ("print", "pprint", self.function)
        return isinstance(parent, SHOWING)

    def later_uses(self, name: str, after: ast.AST, example: int) -> Iterator[Use]:
        """Follows a variable until it is given another value."""
        start = (getattr(after, "end_lineno"), getattr(after, "end_col_offset"))
        for i in range(example, len(self.trees)):
            nodes = [node for node in names_in(self.trees[i])
                     if node.id == name and (i > example or (node.lineno, node.col_offset) >= start)]
            for node in nodes:
                if not isinstance(node.ctx, ast.Load):
                    return
                yield from self.uses_of(node, i)
            if name == "_" and i > example:
                return

    def later_uses_of_arguments(self, call: ast.Call, example: int) -> Dict[object, List[Use]]:
        given: Dict[object, ast.expr] = {**dict(enumerate(call.args)), **{each.arg: each.value for each in call.keywords}}
        statement: ast.AST = call
        while not isinstance(statement, ast.stmt):
            statement = self.parents[statement]
        found = {}
        for place, argument in given.items():
            variable = argument.target if isinstance(argument, ast.NamedExpr) else argument
            if isinstance(variable, ast.Name):
                found[place] = [use for use in self.later_uses(variable.id, statement, example) if self.only_looks(use)]
        return {place: uses for place, uses in found.items() if uses}

    def only_looks(self, use: Use) -> bool:
        """Tells an example that shows a variable from one that passes it to the exercise again."""
        example = self.examples[use.example]
        has_call = any(site.example == use.example for site in self.sites)
        return bool(example.want or "assert" in example.source) and (not has_call or ";" in example.source)

    def following(self, examples: Set[int]) -> Iterator[int]:
        """Yields the examples that use a variable which one of these sets, at first hand or by way of others."""
        followed: Set[str] = set()
        for i, tree in enumerate(self.trees):
            bound = {name for statement in tree.body for name in names_bound_by(statement)}
            follows = any(node.id in followed and isinstance(node.ctx, ast.Load) for node in names_in(tree))
            followed = followed | bound if follows or i in examples else followed - bound
            if follows:
                yield i

    def variables_of(self, example: int) -> Set[str]:
        return {node.id for node in names_in(self.trees[example])}


def parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:
        return ast.Module([], [])  # running it tells of that


def names_in(tree: ast.AST) -> List[ast.Name]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return sorted(names, key=lambda node: (node.lineno, node.col_offset))


def tester_in(parent: ast.AST, node: ast.expr) -> str:
    if isinstance(parent, ast.Compare) and parent.left is node and isinstance(parent.ops[0], ast.In):
        return "in"
    return str(getattr(getattr(parent, "func", None), "id", ""))
