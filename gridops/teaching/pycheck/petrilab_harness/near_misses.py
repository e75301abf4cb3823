"""Finds the small changes, such as < for <=, of which one may be all that a function lacks."""
from __future__ import annotations

import ast
from typing import Dict, Iterator, Tuple

from .scene import called_name
from .suspects import ALL, Code, Suspect, changed, expression, suspect

AT_THE_LIMIT = "has a comparison that goes wrong when its two sides are equal."
TURNED_ROUND = "has a condition that is the wrong way round. When should it be true?"
JOINED = "joins two conditions in the wrong way. Must both be true, or is one enough?"
DIVIDED = "has the wrong kind of division. / gives a float, // rounds down, and % gives the remainder."
SIGNED = "has a wrong sign. Should this go up or down?"
OTHER_OPERATORS: Dict[type, Tuple[Tuple[type, str], ...]] = {
    ast.Lt: ((ast.LtE, AT_THE_LIMIT), (ast.Gt, TURNED_ROUND)),
    ast.LtE: ((ast.Lt, AT_THE_LIMIT), (ast.GtE, TURNED_ROUND)),
    ast.Gt: ((ast.GtE, AT_THE_LIMIT), (ast.Lt, TURNED_ROUND)),
    ast.GtE: ((ast.Gt, AT_THE_LIMIT), (ast.LtE, TURNED_ROUND)),
    ast.Eq: ((ast.NotEq, TURNED_ROUND),),
    ast.NotEq: ((ast.Eq, TURNED_ROUND),),
    ast.In: ((ast.NotIn, TURNED_ROUND),),
    ast.NotIn: ((ast.In, TURNED_ROUND),),
    ast.And: ((ast.Or, JOINED),),
    ast.Or: ((ast.And, JOINED),),
    ast.Div: ((ast.FloorDiv, DIVIDED),),
    ast.FloorDiv: ((ast.Div, DIVIDED), (ast.Mod, DIVIDED)),
    ast.Mod: ((ast.FloorDiv, DIVIDED),),
    ast.Add: ((ast.Sub, SIGNED),),
    ast.Sub: ((ast.Add, SIGNED),),
}


def wrong_comparison(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, ast.Compare):
        for i, operator in enumerate(node.ops):
            for other, did in OTHER_OPERATORS.get(type(operator), ()):
                yield suspect(node, ALL, did, {node: changed(node, ops=[*node.ops[:i], other(), *node.ops[i + 1:]])})


def wrong_operator(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, (ast.BoolOp, ast.BinOp, ast.AugAssign)):
        for other, did in OTHER_OPERATORS.get(type(node.op), ()):
            yield suspect(node, ALL, did, {node: changed(node, op=other())})


def moved_by_one(node: ast.expr, did: str) -> Iterator[Suspect]:
    for text in "number + 1", "number - 1":
        yield suspect(node, ALL, did, {node: expression(text, number=node)})


def wrong_bound(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, ast.Call) and called_name(node) == "range":
        for bound in node.args[:2]:
            yield from moved_by_one(bound, "has a range that is off by one. Which is its first number, and which its last?")
    if isinstance(node, ast.Slice):
        for end in filter(None, (node.lower, node.upper)):
            yield from moved_by_one(end, "has a slice that is off by one. It stops just before its second index.")


def wrong_number(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Constant) or type(node.value) is not int:
        return
    if isinstance(code.parents[node], ast.Compare):  # another number may only switch off a branch that should not be there
        yield from moved_by_one(node, "has a condition that is wrong for some inputs.")
    else:
        yield from moved_by_one(node, "has a number that is off by one.")


def wrong_exit(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, ast.Break):
        yield suspect(node, ALL, "ends the whole loop, but the rest of its passes are needed.", {node: ast.Continue()})
    if isinstance(node, ast.Continue):
        yield suspect(node, ALL, "ends only one pass, and the loop goes on.", {node: ast.Break()})


def swapped_indices(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        swapped = changed(node, value=changed(node.value, slice=node.slice), slice=node.value.slice)
        yield suspect(node, ALL, "mixes up two indices. Which one counts rows, and which columns?", {node: swapped})


NEAR_MISSES = wrong_bound, wrong_comparison, wrong_operator, wrong_exit, swapped_indices, wrong_number
