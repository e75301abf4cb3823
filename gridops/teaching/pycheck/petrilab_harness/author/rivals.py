"""Makes solutions that are as right as the teacher's, by all that a student is told. Where they differ, a case is unfair."""
from __future__ import annotations

import ast
import operator
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Set

from ..source import functions_in, names_bound_by
from .clues import Clues, is_zero, name_called, names_in
from .solution import Solution, located

EXACT_DIVISION = r"divi[^.]*(exact|evenly|no remainder)|(exact|evenly)[^.]*divi"
SETTLES_ORDER = r"\b(ties?|tied|in (the|this|that) order|clockwise|prefer\w*)\b"

SETTLES_WHICH = r"\b(first|last|earl\w+|latest|\w+most|\w+est|least|min\w*|max\w*|next|order)\b"
ONLY_ONE = r"(at most|exactly|only) one (way|place|solution|answer)"
SETTLES_NONE = r"\b(no|none|not|otherwise|zero|empty)\b|n't"
FOUND = "_found_in_the_loop"


class Rival(NamedTuple):
    tree: ast.Module
    names: Dict[str, Any]  # to stand in place of the file's


def rivals_of(solution: Solution, clues: Clues) -> Iterator[Rival]:
    """One that fails an example is no rival, which is for the caller to find out."""
    if clues.says(EXACT_DIVISION):
        yield with_true_division(solution)
    backwards = None if clues.says(SETTLES_ORDER) else trying_backwards(solution)
    if backwards:
        yield backwards
    last = None if clues.says(SETTLES_WHICH) else finding_the_last(solution)
    if last:
        yield last
    if not clues.says(SETTLES_NONE):
        yield from filter(None, [finding_something(solution)])
    if clues.says(ONLY_ONE):
        yield searching_backwards(solution)
    if clues.says("common") and not clues.says(SETTLES_ORDER):
        yield with_arguments_exchanged(solution)


def finding_something(solution: Solution) -> Optional[Rival]:
    """Refuses an input in which a search finds nothing, where the solution would go on with whatever it had."""
    tree, is_changed = solution.tree(), False
    body = functions_in(tree.body)[solution.name].body
    for place, loop in reversed(list(enumerate(body))):
        if not isinstance(loop, (ast.For, ast.While)) or loop.orelse:
            continue
        before, after = body[:place], {name for statement in body[place + 1:] for name in names_in(statement)}
        filters = [part for part in loop.body if isinstance(part, ast.If)]
        breaks = any(isinstance(part.body[-1], ast.Break) for part in filters)
        if breaks and isinstance(loop, ast.For) and names_in(loop.target) & after:
            loop.orelse, is_changed = ast.parse("raise LookupError").body, True
        starts = {name: each.value for each in before if isinstance(each, ast.Assign) for name in names_bound_by(each)}
        for name in (name for part in filters if isinstance(part.test, ast.BoolOp) for name in best_set_by(part)):
            if name in starts and is_zero(starts[name]):
                body[place + 1:place + 1], is_changed = ast.parse(f"if {name} == 0: raise LookupError").body, True
    return Rival(ast.fix_missing_locations(tree), {}) if is_changed else None


def best_set_by(test: ast.If) -> List[str]:
    """Names the best of `if x > best and is_odd(x): best = x`."""
    assigned = {name for part in test.body if isinstance(part, ast.Assign) for name in names_bound_by(part)}
    return sorted(assigned & names_in(test.test))


def with_true_division(solution: Solution) -> Rival:
    tree = solution.tree()
    for node in ast.walk(tree):
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.FloorDiv):
            node.op = ast.Div()
    used = names_in(tree) & solution.names.keys()
    return Rival(tree, {name: dividing_truly(solution.names[name]) for name in used})


def dividing_truly(value: Any) -> Any:
    """Is for operator.floordiv, alone or in a table of operations."""
    if type(value) is dict:
        return {key: dividing_truly(each) for key, each in value.items()}
    return operator.truediv if value is operator.floordiv else value


def with_arguments_exchanged(solution: Solution) -> Rival:
    """Finds another of the longest parts that two things have in common."""
    tree = solution.tree()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == solution.name:
            node.args.args[:2] = node.args.args[1::-1]
    return Rival(tree, {})


def finding_the_last(solution: Solution) -> Optional[Rival]:
    """Goes on with a loop that returns a place as soon as it finds one, and so finds another if there are several."""
    tree = solution.tree()
    body = functions_in(tree.body)[solution.name].body
    for place, loop in enumerate(body):
        if isinstance(loop, ast.For) and name_called(loop.iter) in ("range", "enumerate"):
            keeper = Keeper(names_in(loop.target))
            keeper.visit(loop)
            if keeper.has_kept:
                before, after = ast.parse(f"{FOUND} = []\nif {FOUND}: return {FOUND}[-1]").body
                body[place:place + 1] = [before, loop, after]
                return Rival(ast.fix_missing_locations(tree), {})
    return None


class Keeper(ast.NodeTransformer):
    """Keeps each value that would be returned, if it is made of the loop's variables."""

    def __init__(self, variables: Set[str]) -> None:
        self.variables, self.has_kept = variables, False

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if node.value is None or self.variables.isdisjoint(names_in(node.value)):
            return node
        self.has_kept = True
        append = ast.Attribute(ast.Name(FOUND, ast.Load()), "append", ast.Load())
        return ast.copy_location(ast.Expr(ast.Call(append, [node.value], [])), node)


def searching_backwards(solution: Solution) -> Rival:
    """Turns round each loop that only looks for something to return. If there is just one, it finds the same."""
    tree = solution.tree()
    for loop in ast.walk(tree):
        if isinstance(loop, ast.For) and is_a_search(loop):
            backwards: Any = ast.parse("[*items][::-1]", mode="eval").body
            backwards.value.elts[0].value = loop.iter
            loop.iter = located(backwards, loop)
    return Rival(tree, {})


def is_a_search(loop: ast.For) -> bool:
    parts = list(ast.walk(loop))
    remembers = any(isinstance(part, (ast.AugAssign, ast.Expr)) or isinstance(part, ast.Subscript)
                    and isinstance(part.ctx, ast.Store) for part in parts)
    return not remembers and any(isinstance(part, ast.Return) for part in parts)


def trying_backwards(solution: Solution) -> Optional[Rival]:
    """Tries the directions or the moves of a search in the opposite order, and so finds another of the best ways."""
    tree, is_changed = solution.tree(), False
    for node in ast.walk(tree):
        if isinstance(node, (ast.List, ast.Tuple)) and len(node.elts) > 2 and all(map(is_direction, node.elts)):
            node.elts.reverse()
            is_changed = True
        elif isinstance(node, ast.For) and len(node.body) > 1 and all(map(only_appends, node.body)):
            for block in [node.body, *(part.body for part in node.body if isinstance(part, ast.If))]:
                block.reverse()
            is_changed = True
    return Rival(tree, {}) if is_changed else None


def is_direction(node: ast.expr) -> bool:
    return isinstance(node, ast.Tuple) and len(node.elts) == 2


def only_appends(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return all(map(only_appends, node.body + node.orelse))
    return isinstance(node, ast.Expr) and name_called(node.value) == "append"
