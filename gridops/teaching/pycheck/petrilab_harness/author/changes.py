"""Makes small changes to the teacher's solution, each like a slip that a student might make."""
from __future__ import annotations

import ast
import copy
from contextlib import contextmanager
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Tuple

from ..source import names_bound_by
from .clues import is_zero, name_called, names_in, sides_of, working_nodes
from .solution import index_of, located

MOST_CHANGES = 120
SPELLINGS: Dict[type, str] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in",
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.BitAnd: "&", ast.BitOr: "|",
    ast.And: "and", ast.Or: "or",
}
OTHER_OPERATORS: Dict[type, List[type]] = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.Eq], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.LtE, ast.GtE], ast.NotEq: [ast.Lt, ast.Gt], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.FloorDiv], ast.FloorDiv: [ast.Mult],
    ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.And: [ast.Or], ast.Or: [ast.And],
}
OTHER_NAMES = {
    "min": "max", "max": "min", "any": "all", "all": "any", "find": "rfind", "rfind": "find", "startswith": "endswith",
    "endswith": "startswith", "floor": "ceil", "ceil": "floor", "round": "int", "popleft": "pop", "isalpha": "isalnum",
    "isalnum": "isalpha", "strip": "rstrip", "rstrip": "strip",
}
FORGETTABLE = {"abs", "sorted", "set", "reversed", "lower", "upper", "casefold", "strip", "lstrip", "rstrip", "replace"}
SHORTER_LOOPS = {"1:": "without the first of", ":-1": "without the last of", ":2": "with only the first two of"}
# A number that is changed is shown with what it stands in, if that is one of these.
PLACES = (ast.Compare, ast.BinOp, ast.Call, ast.Assign, ast.AugAssign, ast.Tuple, ast.List)
# These take something that is gone through, as a loop does.
GATHERERS = {"sum", "min", "max", "any", "all"}


class Alternative(NamedTuple):
    node: Any  # to put in the place of the original
    words: str  # with {} for the text of the subject
    subject: Optional[ast.AST] = None
    is_about_ties: bool = False  # it takes the last of equals for the first, or the reverse


class Change(NamedTuple):
    parent: ast.AST
    original: Any
    alternative: Alternative

    @contextmanager
    def applied(self) -> Iterator[None]:
        replace(self.parent, self.original, self.alternative.node)
        try:
            yield
        finally:
            replace(self.parent, self.alternative.node, self.original)

    def words(self, text: str) -> str:
        subject = self.alternative.subject
        spelling = " ".join((ast.get_source_segment(text, subject) or "").split()) if subject else ""
        return self.alternative.words.replace("{}", spelling if len(spelling) <= 50 else spelling[:49] + "…")


def replace(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new


def changes_to(tree: ast.Module) -> List[Change]:
    """Of too many, it keeps some from every part."""
    nodes = list(working_nodes(tree))
    parents = {child: parent for parent in nodes for child in ast.iter_child_nodes(parent)}
    changes = [
        Change(parents[node], node, alternative._replace(node=located(alternative.node, node)))
        for node in nodes[1:] if isinstance(node, (ast.expr, ast.stmt))
        for alternative in alternatives_to(node, parents[node])]
    count = min(len(changes), MOST_CHANGES)
    return [changes[i * len(changes) // count] for i in range(count)]


def alternatives_to(node: Any, parent: Any) -> Iterator[Alternative]:
    if isinstance(parent, (ast.arguments, ast.JoinedStr)) or type(parent).__name__.startswith("Match"):
        return
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        return
    if isinstance(parent, (ast.Subscript, getattr(ast, "Index", ast.Subscript))) and is_zero(node):
        yield Alternative(ast.Constant(1), "with [1] for [0]")  # the last row is as long as the first, so -1 shows nothing
        return
    if getattr(parent, "test", None) is node and not isinstance(parent, ast.While):
        yield Alternative(ast.Constant(False), "with “{}” never true", node)
        yield Alternative(ast.Constant(True), "with “{}” always true", node)
    if node in getattr(parent, "ifs", ()):
        yield Alternative(ast.Constant(True), "without “if {}”", node)
    if getattr(parent, "iter", None) is node or name_called(parent) in GATHERERS and parent.args == [node]:
        yield from shorter_loops(node)
    if isinstance(parent, ast.Slice) and not isinstance(node, (ast.Constant, ast.BinOp)):
        yield from moved_by_one(node)
    if name_called(parent) == "range" and node in parent.args[:2] and not isinstance(node, (ast.Constant, ast.BinOp)):
        yield Alternative(ast.BinOp(node, ast.Add(), ast.Constant(1)), "with “{}” one more", node)
    for kind, alternatives in BY_KIND:
        if isinstance(node, kind):
            for each in alternatives(node):
                if isinstance(node, ast.Constant) and each.subject is None and isinstance(parent, PLACES):
                    each = each._replace(words=each.words + " in “{}”", subject=parent)
                yield each._replace(is_about_ties=True) if only_moves_ties(node, each.node, parent) else each


def only_moves_ties(old: ast.AST, new: ast.AST, parent: ast.AST) -> bool:
    """Tells >= for > in a test such as `if score > best:`, whose body goes on to set best."""
    if not (isinstance(old, ast.Compare) and isinstance(new, ast.Compare) and isinstance(parent, ast.If)):
        return False
    if any(isinstance(side, ast.Constant) for side in sides_of(old)):  # as in `if x < 0: x = -x`
        return False
    operators = {type(old.ops[0]), type(new.ops[0])}
    assigned = {name for part in parent.body if isinstance(part, ast.Assign) for name in names_bound_by(part)}
    rivals = {side.id for side in sides_of(old) if isinstance(side, ast.Name)}
    measured = {name for side in sides_of(old) if name_called(side) == "len" for name in names_in(side)}
    cells = {spelling_of(part.targets[0]) for part in parent.body if isinstance(part, ast.Assign)}
    sets_a_side = not assigned.isdisjoint(rivals | measured) or not cells.isdisjoint(map(spelling_of, sides_of(old)))
    return operators in ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE}) and sets_a_side


def spelling_of(node: ast.AST) -> str:
    return ast.dump(node).replace("Store()", "Load()")


def altered(node: Any, **fields: Any) -> Any:
    """Returns a copy, which shares its other parts with the node."""
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def shorter_loops(items: ast.expr) -> Iterator[Alternative]:
    for bounds, words in SHORTER_LOOPS.items():
        cut: Any = ast.parse(f"[*items][{bounds}]", mode="eval").body
        cut.value.elts[0].value = items
        yield Alternative(cut, words + " “{}”", items)


def moved_by_one(node: ast.expr) -> Iterator[Alternative]:
    yield Alternative(ast.BinOp(node, ast.Add(), ast.Constant(1)), "with “{}” one more", node)
    yield Alternative(ast.BinOp(node, ast.Sub(), ast.Constant(1)), "with “{}” one less", node)


def other_operators(operator: ast.AST) -> Iterator[Tuple[ast.AST, str]]:
    for other in OTHER_OPERATORS.get(type(operator), []):
        yield other(), f"with {SPELLINGS[other]} for {SPELLINGS[type(operator)]} in “{{}}”"


def of_a_comparison(node: ast.Compare) -> Iterator[Alternative]:
    sides = sides_of(node)
    is_about_text = any(isinstance(side, ast.Constant) and type(side.value) not in (int, float) for side in sides)
    for i, operator in enumerate(node.ops):
        is_equality = isinstance(operator, (ast.Eq, ast.NotEq))
        for other, words in [] if is_equality and is_about_text else other_operators(operator):
            yield Alternative(altered(node, ops=[*node.ops[:i], other, *node.ops[i + 1:]]), words, node)
    if len(node.ops) > 1:
        yield Alternative(ast.Compare(sides[1], node.ops[1:], sides[2:]), "without the first test of “{}”", node)
        yield Alternative(ast.Compare(sides[0], node.ops[:-1], sides[1:-1]), "without the last test of “{}”", node)


def of_a_sum(node: ast.BinOp) -> Iterator[Alternative]:
    for other, words in other_operators(node.op):
        yield Alternative(altered(node, op=other), words, node)
    yield Alternative(copy.copy(node.left), "without the last term of “{}”", node)
    if isinstance(node.op, (ast.Add, ast.BitOr, ast.BitAnd)):
        yield Alternative(copy.copy(node.right), "with only the last term of “{}”", node)


def of_conditions(node: ast.BoolOp) -> Iterator[Alternative]:
    for other, words in other_operators(node.op):
        yield Alternative(altered(node, op=other), words, node)
    for value in node.values:
        rest = [each for each in node.values if each is not value]
        yield Alternative(altered(node, values=rest) if len(rest) > 1 else copy.copy(rest[0]), "without “{}”", value)


def of_a_constant(node: ast.Constant) -> Iterator[Alternative]:
    value = node.value
    if isinstance(value, bool):
        yield Alternative(ast.Constant(not value), f"with {not value} for {value}")
    elif isinstance(value, (int, float)):
        for other in value + 1, value - 1:
            yield Alternative(ast.Constant(other), f"with {other} for {value}")
    elif isinstance(value, str) and 1 < len(value) <= 36:
        for rest, words in (value[1:], "first"), (value[:-1], "last"):
            yield Alternative(ast.Constant(rest), f"without the {words} character of {{}}", node)


def of_a_collection(node: Any) -> Iterator[Alternative]:
    items = node.elts
    for item in items if 2 < len(items) <= 12 or len(items) == 2 and not isinstance(node, ast.Tuple) else []:
        yield Alternative(altered(node, elts=[each for each in items if each is not item]), "without “{}”", item)


def of_a_call(node: ast.Call) -> Iterator[Alternative]:
    name, is_method = name_called(node), isinstance(node.func, ast.Attribute)
    if name in OTHER_NAMES:
        function = altered(node.func, **{"attr" if is_method else "id": OTHER_NAMES[name]})
        yield Alternative(altered(node, func=function), f"with {OTHER_NAMES[name]} for {name}")
    if name in FORGETTABLE and (is_method or node.args):
        yield Alternative(copy.copy(getattr(node.func, "value") if is_method else node.args[0]), f"without {name}")
    if name in ("min", "max") and len(node.args) == 2:
        for kept, dropped in zip(node.args, node.args[::-1]):
            yield Alternative(copy.copy(kept), f"without “{{}}” in {name}", dropped)
    if name in ("min", "max") and len(node.args) == 1 and any(keyword.arg == "key" for keyword in node.keywords):
        backwards: Any = ast.parse("[*items][::-1]", mode="eval").body
        backwards.value.elts[0].value = node.args[0]
        yield Alternative(altered(node, args=[backwards]), f"with the last of equals taken by {name}", is_about_ties=True)
    if name == "len" and node.args and isinstance(node.args[0], ast.Subscript):
        yield Alternative(altered(node, args=[node.args[0].value]), "with the number of rows for “{}”", node)
    for keyword in node.keywords if name in ("sorted", "sort") else []:
        others = [each for each in node.keywords if each is not keyword]
        yield Alternative(altered(node, keywords=others), f"without the {keyword.arg} of {name}")


def of_an_item(node: ast.Subscript) -> Iterator[Alternative]:
    row = node.value
    if isinstance(row, ast.Subscript) and all(isinstance(getattr(*index_of(each)), ast.Name) for each in (node, row)):
        exchanged = altered(node, value=altered(row, slice=node.slice), slice=row.slice)
        yield Alternative(exchanged, "with the indices of “{}” exchanged", node)


def of_a_statement(node: Any) -> Iterator[Alternative]:
    if not isinstance(node, ast.Assign) or not isinstance(node.targets[0], ast.Name):
        yield Alternative(ast.Pass(), "without “{}”", node)
    if isinstance(node, ast.Continue):
        yield Alternative(ast.Break(), "with break for continue")
    if isinstance(node, ast.AugAssign):
        yield Alternative(ast.Assign([node.target], node.value), "with a plain = in “{}”", node)


BY_KIND: List[Tuple[Any, Any]] = [
    (ast.Compare, of_a_comparison),
    (ast.BinOp, of_a_sum),
    (ast.BoolOp, of_conditions),
    (ast.Constant, of_a_constant),
    ((ast.List, ast.Tuple, ast.Set), of_a_collection),
    (ast.Call, of_a_call),
    (ast.Subscript, of_an_item),
    ((ast.Expr, ast.Assign, ast.AugAssign, ast.Break, ast.Continue), of_a_statement),
]
