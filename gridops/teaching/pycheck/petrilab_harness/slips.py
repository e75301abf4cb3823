"""Finds the places that look like the commonest slips of beginners."""
from __future__ import annotations

import ast
from typing import Any, Iterator, List

from .scene import called_name
from .suspects import (ANY, LOOPS, MOST, Code, Edits, Suspect,
                       assigned_name, assignment, changed, expression, name_of, suspect)
from .type_errors import IN_PLACE

# These give a new value, and leave the old one as it was.
NEW_FROM_METHOD = {"upper", "lower", "strip", "lstrip", "rstrip", "replace", "title", "capitalize", "swapcase", "split",
                   "union", "intersection", "difference"}
NEW_FROM_FUNCTION = {"sorted", "reversed", "int", "float", "str", "abs", "round", "list", "set", "tuple", "max", "min"}
WITHOUT_ARGUMENTS = {"upper", "lower", "strip", "split", "title", "capitalize", "isdigit", "isalpha", "isalnum", "isupper",
                     "islower", "isspace", "sort", "reverse", "pop", "copy", "clear", "keys", "values", "items"}
PLACES = (ast.Name, ast.Subscript, ast.Attribute)


def compares_for_assigning(node: ast.AST, code: Code) -> Iterator[Suspect]:
    test = node.value if isinstance(node, ast.Expr) else None
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq) and isinstance(test.left, PLACES):
        did = "only compares two values, and so changes nothing. == asks a question, and = gives a value."
        yield suspect(node, ANY, did, {node: assignment(test.left, test.comparators[0])})


def throws_result_away(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Expr):
        return
    value, name = node.value, called_name(node.value)
    sources: List[ast.expr] = []
    if isinstance(value, ast.BinOp):
        did = "works out a value, and then throws it away. It changes no variable."
        sources = [value.left, value.right]
    elif isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute) and name in NEW_FROM_METHOD:
        did = "throws away what {} gives. That makes a new value, and leaves the old one as it was."
        sources = [value.func.value]
        while isinstance(sources[0], ast.Call) and isinstance(sources[0].func, ast.Attribute):
            sources = [sources[0].func.value]
    elif isinstance(value, ast.Call) and name_of(value.func) in NEW_FROM_FUNCTION:
        did = "throws away what {} gives. That makes a new value, and leaves the old one as it was."
        sources = value.args[:2]
    else:
        return
    kept = expression("[*items]", items=value) if name == "reversed" else value
    for mended in [*(assignment(source, kept) for source in sources if isinstance(source, PLACES)), ast.Return(kept)]:
        yield suspect(node, MOST if isinstance(mended, ast.Return) else ANY, did, {node: mended}, name + "()", "a call")


def ignores_own_result(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Call):
        return
    call, function = node.value, code.functions.get(called_name(node.value))
    if function is None or not any(isinstance(part, ast.Return) and part.value for part in ast.walk(function)):
        return
    if function is code.function_of(node):
        did = "calls {} again, but does not return what that call gives."
        yield suspect(node, MOST, did, {node: ast.Return(call)}, function.name, "its own function")
        return
    did = "calls {}, and throws away what it returns."
    for mended in [ast.Return(call), *(assignment(each, call) for each in call.args[:1] if isinstance(each, PLACES))]:
        yield suspect(node, MOST, did, {node: mended}, function.name, "a helper")


def keeps_none(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, (ast.Assign, ast.Return)):
        return
    call = node.value
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in IN_PLACE:
        verb = "returns" if isinstance(node, ast.Return) else "keeps"
        did = verb + " what {} gives, which is None. That method makes its change in place."
        mended = [ast.Expr(call), changed(node, value=call.func.value)]
        yield suspect(node, ANY, did, {node: mended}, call.func.attr + "()", "a method such as sort()")


def does_not_call(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Attribute) or not isinstance(node.ctx, ast.Load):
        return
    parent = code.parents[node]
    is_passed_on = isinstance(parent, ast.keyword) or called_name(parent) in ("map", "filter")
    is_method = node.attr in code.functions or node.attr in WITHOUT_ARGUMENTS and name_of(node.value) != "self"
    if is_method and getattr(parent, "func", None) is not node and not is_passed_on:
        did = "names {}, but does not call it. A call needs round brackets."
        yield suspect(node, ANY, did, {node: ast.Call(node, [], [])}, node.attr, "a method")


def or_with_bare_value(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.BoolOp):
        return
    first, rest = node.values[0], node.values[1:]
    if not isinstance(first, ast.Compare) or not isinstance(first.ops[0], (ast.Eq, ast.NotEq)):
        return
    if any(isinstance(value, ast.Constant) and type(value.value) in (str, int) for value in rest):
        tests = [changed(first, comparators=[value]) if isinstance(value, ast.Constant) else value for value in rest]
        word = "or" if isinstance(node.op, ast.Or) else "and"
        did = f"has a value by itself after “{word}”, where it is compared with nothing. Each side needs its own comparison."
        joined = ast.Or() if isinstance(first.ops[0], ast.Eq) else ast.And()
        yield suspect(node, ANY, did, {node: ast.BoolOp(joined, [first, *tests])})


def is_for_equals(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
        return
    other = node.comparators[0]
    if not isinstance(other, ast.Constant) or type(other.value) not in (bool, type(None)):
        did = "uses “is”, which asks whether two things are one and the same object. Equal values need not be."
        equals = ast.Eq() if isinstance(node.ops[0], ast.Is) else ast.NotEq()
        yield suspect(node, MOST, did, {node: changed(node, ops=[equals, *node.ops[1:]])})


def sign_after_equals(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.Assign) or not isinstance(node.targets[0], PLACES):
        return
    target, first = node.targets[0], node.value
    while isinstance(first, ast.BinOp):
        first = first.left
    if not isinstance(first, ast.UnaryOp):
        return
    is_plus = isinstance(first.op, ast.UAdd)
    follows_equals = first.col_offset - (target.end_col_offset or 0) <= len(" =")
    if is_plus or isinstance(first.op, ast.USub) and follows_equals:
        sign = "+" if is_plus else "-"
        did = f"has ={sign}, which replaces the value of {{}}. That is not the same as {sign}=."
        edits: Edits = {node: ast.AugAssign(target, ast.Add(), node.value), first: first.operand if is_plus else first}
        yield suspect(node, ANY if is_plus else MOST, did, edits, name_of(target))


def returns_in_loop(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if isinstance(node, ast.Return):
        did = "returns from inside a loop. That ends the function at once, before the loop has seen the rest."
        for loop in reversed(code.loops_around(node)):
            yield suspect(node, MOST, did, {node: ast.Pass(), loop: [loop, changed(node)]})


def is_starting_value(node: ast.AST) -> bool:
    is_empty = isinstance(node, ast.List) and not node.elts or isinstance(node, ast.Dict) and not node.keys
    is_made_empty = called_name(node) in ("set", "list", "dict") and not getattr(node, "args")
    return isinstance(node, ast.Constant) or is_empty or is_made_empty


def changes(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Call):
        return called_name(node) in IN_PLACE and name_of(getattr(node.func, "value", None)) == name
    if isinstance(node, ast.Subscript):
        return isinstance(node.ctx, ast.Store) and name_of(node.value) == name
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name


def started_name(node: Any) -> str:
    """Returns "total" for a line such as total = 0 or total = [], and otherwise ""."""
    return assigned_name(node) if assigned_name(node) and is_starting_value(node.value) else ""


def resets_in_loop(node: Any, code: Code) -> Iterator[Suspect]:
    name = started_name(node)
    if not name or not isinstance(code.parents[node], LOOPS):
        return
    for loop in code.loops_around(node):
        if any(changes(part, name) and part is not node.targets[0] for part in ast.walk(loop)):
            did = "starts {} again on every pass of a loop, so what the earlier passes found is lost."
            yield suspect(node, MOST, did, {node: ast.Pass(), loop: [changed(node), loop]}, name)


def never_resets(node: Any, code: Code) -> Iterator[Suspect]:
    name = started_name(node)
    if not name:
        return
    for later in code.beside(node):
        if not isinstance(later, (*LOOPS, ast.If)) or later.lineno <= node.lineno:
            continue
        if not any(changes(part, name) for part in ast.walk(later)):
            continue
        if not isinstance(later, ast.If):
            did = "starts {} before a loop, and nothing starts it again. So each pass adds to what the earlier ones left."
            yield suspect(node, MOST, did, {later: changed(later, body=[changed(node), *later.body])}, name)
        elif not later.orelse and code.loops_around(later):
            did = "starts {} before a loop, and nothing starts it again. When should it go back to its start?"
            yield suspect(node, MOST, did, {later: changed(later, orelse=[node])}, name)


def replaces_total(node: Any, code: Code) -> Iterator[Suspect]:
    name = assigned_name(node)
    if not name or not code.loops_around(node) or any(name_of(part) == name for part in ast.walk(node.value)):
        return
    if any(started_name(part) == name and getattr(part, "lineno") < node.lineno for part in code.beside(node)):
        did = "replaces the value of {} on each pass of a loop, so only the last one counts."
        yield suspect(node, MOST, did, {node: ast.AugAssign(node.targets[0], ast.Add(), node.value)}, name)


def starts_at_zero(node: Any, code: Code) -> Iterator[Suspect]:
    name = started_name(node)
    if not name or repr(getattr(node.value, "value", None)) not in ("0", "0.0"):
        return
    uses = [code.parents[part] for part in code.beside(node) if name_of(part) == name]
    if any(isinstance(getattr(use, "op", None), ast.Mult) for use in uses):
        yield suspect(node, MOST, "starts {} at 0, and 0 times anything is still 0.", {node.value: ast.Constant(1)}, name)
    if any(isinstance(use, ast.Compare) or called_name(use) in ("max", "min") for use in uses):
        for side, start in ("below", float("-inf")), ("above", float("inf")):
            did = f"starts {{}} at 0, which stays the best so far when all the values are {side} 0."
            yield suspect(node, MOST, did, {node.value: ast.Constant(start)}, name)


def changes_list_in_its_loop(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.For) or not name_of(node.iter):
        return
    name = name_of(node.iter)
    for part in ast.walk(node):
        is_call = called_name(part) in ("remove", "pop") and name_of(getattr(getattr(part, "func"), "value", None)) == name
        is_del = isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Del) and name_of(part.value) == name
        if is_call or is_del:
            did = "removes from {} while a loop goes through it. The loop then skips the next item."
            yield suspect(part, MOST, did, {node.iter: expression("[*items]", items=node.iter)}, name, "a list")


def changes_only_loop_variable(node: ast.AST, code: Code) -> Iterator[Suspect]:
    if not isinstance(node, ast.For) or not name_of(node.target) or not isinstance(node.iter, PLACES):
        return
    name = name_of(node.target)
    stores = [part for part in ast.walk(node) if name_of(part) and changes(part, name) and part is not node.target]
    if stores:
        index = ast.Name("<index>", ast.Load())  # no learner's name can clash with it
        write_back = assignment(expression("items[index]", items=node.iter, index=index), expression(name))
        target = ast.Tuple([changed(index, ctx=ast.Store()), node.target], ast.Store())
        numbered = expression("enumerate(items)", items=node.iter)
        mended = changed(node, target=target, iter=numbered, body=[*node.body, write_back])
        did = "gives {} a new value, but that does not change the list that the loop took it from."
        yield suspect(stores[0], MOST, did, {node: mended}, name, "a loop's variable")


def is_shallow_copy(node: Any) -> bool:
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Slice) and node.slice.lower is None and node.slice.upper is None
    return called_name(node) == "copy" or called_name(node) == "list" and any(map(name_of, node.args))


def does_not_copy(node: Any, code: Code) -> Iterator[Suspect]:
    if not assigned_name(node):
        return
    with_own_rows = expression("[row[:] for row in grid]", grid=node.value)
    if is_shallow_copy(node.value):
        did = "copies only the outer list. Both grids still have the same rows, so a change to one is a change to both."
        yield suspect(node, MOST, did, {node.value: with_own_rows})
    elif name_of(node.value):
        did = "does not copy {}. It gives the same list a second name, so a change to one is a change to both."
        for copied in expression("items.copy()", items=node.value), with_own_rows:
            yield suspect(node, MOST, did, {node.value: copied}, name_of(node.value), "a list")


def forgets_self(node: Any, code: Code) -> Iterator[Suspect]:
    name, method = assigned_name(node), code.function_of(node)
    if not name or method is None or "self" not in (parameter.arg for parameter in method.args.args):
        return
    if any(isinstance(part, ast.Attribute) and part.attr == name for part in code.nodes):
        did = "sets {} without self. in front, so the value is lost when the method ends."
        yield suspect(node, MOST, did, {node: assignment(expression(f"self.{name}"), node.value)}, name)


# The surest come first.
SLIPS = (
    compares_for_assigning, keeps_none, sign_after_equals, or_with_bare_value, does_not_call, throws_result_away,
    ignores_own_result, forgets_self, is_for_equals, returns_in_loop, changes_list_in_its_loop, starts_at_zero,
    resets_in_loop, never_resets, replaces_total, changes_only_loop_variable, does_not_copy,
)
