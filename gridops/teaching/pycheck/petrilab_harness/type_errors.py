"""Explains a value of the wrong type. Python's wording differs between versions, so the patterns are loose."""
from __future__ import annotations

import ast
import builtins
from typing import Optional

from .scene import KINDS, Explanation, Scene, called_name, in_general, index_of, kind_of

# These methods change their list, dictionary or set, and give None.
IN_PLACE = {"sort", "reverse", "append", "extend", "insert", "remove", "add", "update", "clear", "discard"}


def wrong_type(scene: Scene) -> Optional[Explanation]:
    explainers = (not_callable, not_subscriptable, unexpected_none, uncalled, number_for_items, wrong_index,
                  wrong_count, mixed_types, changed_item, argument_count)
    return next(filter(None, (explainer(scene) for explainer in explainers)), None)


def forgotten_self(scene: Scene) -> Optional[Explanation]:
    """The call may be in an example and not in the learner's code, so this needs no line."""
    found = scene.says(r"(\w+)\(\) takes (\d+) positional arguments? but (\d+) (was|were) given")
    if not found or int(found[3]) != int(found[2]) + 1:
        return None
    methods = [method for node in ast.walk(scene.module) if isinstance(node, ast.ClassDef) for method in node.body
               if isinstance(method, ast.FunctionDef) and method.name == found[1] and not method.decorator_list]
    if methods and not any(parameter.arg == "self" for method in methods for parameter in method.args.args):
        return Explanation("A method needs self as its first parameter.",
                           f"The method {found[1]} needs self as its first parameter.")
    return None


def hidden_built_in(name: str) -> Explanation:
    return Explanation("A variable hides one of Python's own functions.",
                       f"Your variable {name} hides Python's own {name}(). Give the variable another name.")


def not_callable(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"'(\w+)' object is not callable")
    if not found:
        return None
    for call in scene.on_line(ast.Call):
        if type(scene.value_of(call.func)).__name__ != found[1]:
            continue
        if isinstance(call.func, ast.Name) and hasattr(builtins, call.func.id):
            return hidden_built_in(call.func.id)
        text = f"Round brackets call a function, but {scene.code_of(call.func)} is {kind_of(found[1])}."
        if found[1] in ("list", "dict", "str", "tuple"):
            text += " An index goes in square brackets."
        return Explanation("Something that is no function is called with round brackets.", text)
    return None


def not_subscriptable(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"'(\w+)' object (is not subscriptable|does not support item assignment)")
    if not found:
        return None
    if found[1] in ("builtin_function_or_method", "method", "function"):
        return in_general("A function is called with round brackets, as in items.append(x), and not with square ones.")
    if found[1] not in ("int", "float", "bool", "set"):
        return None
    general = f"Square brackets are used on {kind_of(found[1])}, which has no indices."
    for node in scene.on_line(ast.Subscript):
        if type(scene.value_of(node.value)).__name__ == found[1]:
            return Explanation(general, f"{scene.code_of(node.value)} is {kind_of(found[1])} here, so it has no indices.")
    return in_general(general)


def unexpected_none(scene: Scene) -> Optional[Explanation]:
    if not scene.says("NoneType"):
        return None
    names = [node.id for node in scene.on_line(ast.Name) if scene.value_of(node) is None and isinstance(node.ctx, ast.Load)]
    assigned = [(name, value) for name in names for value in scene.assignments_to(name)]
    for name, value in assigned:
        if called_name(value) in IN_PLACE and isinstance(getattr(value, "func"), ast.Attribute):
            return Explanation("What a method such as sort() or append() gives is kept, but that is None.",
                               f"{name} is None, because it was set to what {called_name(value)}() gives. "
                               "That method makes its change in place, and gives None.")
    functions = {node.name for node in ast.walk(scene.module) if isinstance(node, ast.FunctionDef)}
    for name, value in assigned:
        if called_name(value) in functions and len(scene.assignments_to(name)) == 1:
            question = "Does every path in it reach a return?"
            return Explanation(f"A function gives None where a value is needed. {question}",
                               f"{name} is None, because {called_name(value)} gave None. {question}")
    general = "None is used where a value is needed."
    if len(set(names)) == 1:
        return Explanation(general, f"{names[0]} is None here. Which line should have given it a value?")
    return Explanation(general, "A value on this line is None. A function gives that when it ends without a return.")


def uncalled(scene: Scene) -> Optional[Explanation]:
    if not scene.says(r"""['" ](builtin_function_or_method|method|function)(['"]|$)"""):
        return None
    general = "A method or a function is named, but not called. A call needs round brackets."
    called = [call.func for call in scene.on_line(ast.Call)]
    for node in scene.on_line(ast.Attribute):
        if node not in called and callable(getattr(type(scene.value_of(node.value)), node.attr, None)):
            return Explanation(general, f"{node.attr} is named, but not called. A call needs round brackets: {node.attr}().")
    return in_general(general)


def number_for_items(scene: Scene) -> Optional[Explanation]:
    if scene.says(r"cannot unpack non-iterable (int|float)"):
        return in_general("Several names are to be given values, but there is only one number.")
    if not scene.says(r"'(int|float)' (object )?(is not (a container or )?iterable|has no len)"):
        return None
    loops = [node.iter for node in scene.on_line(ast.For)] + [node.iter for node in scene.on_line(ast.comprehension)]
    for items in loops:
        if called_name(items) == "len" or type(scene.value_of(items)) is int:
            return Explanation("A for loop is given a number. It needs a list, or a range().",
                               f"A for loop cannot go through {scene.code_of(items)}, which is one number. "
                               "range() gives the numbers up to it.")
    return in_general("One number is used where a list or a string is needed.")


def wrong_index(scene: Scene) -> Optional[Explanation]:
    if not scene.says("indices must be integers"):
        return None
    for node in scene.on_line(ast.Subscript):
        if isinstance(scene.value_of(node.value), dict):
            continue
        index = index_of(node)
        value = scene.value_of(index)
        if isinstance(index, ast.Tuple) and scene.says("tuple|^string"):
            return in_general("Each index needs its own square brackets, as in grid[row][column].")
        if type(value) in (list, str):
            return Explanation("An item is used as an index. A for loop over a list gives its items, and not their indices.",
                               f"{scene.code_of(index)} is {kind_of(type(value).__name__)}, but an index must be a whole "
                               "number. A for loop over a list or a string gives its items, and not their indices.")
        if divides(scene, index):
            return in_general("An index must be a whole number, but / always gives a float, such as 2.0. // does not.")
    return in_general("An index must be a whole number.")


def divides(scene: Scene, node: ast.AST) -> bool:
    """Says whether an expression has a / in it, or a variable whose float came from one."""
    floats = [part.id for part in ast.walk(node) if isinstance(part, ast.Name) and type(scene.value_of(part)) is float]
    sources = [node] + [value for name in floats for value in scene.assignments_to(name)]
    return any(isinstance(part, ast.Div) for source in sources for part in ast.walk(source))


def wrong_count(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"'(\w+)' object cannot be interpreted as an integer")
    ranges = [call for call in scene.on_line(ast.Call) if called_name(call) == "range"]
    if not found or not ranges:
        return None
    if found[1] == "float" and any(divides(scene, call) for call in ranges):
        return in_general("range() needs whole numbers, but / always gives a float, such as 2.0. // does not.")
    if found[1] == "float":
        return in_general("range() needs whole numbers, but it is given a float.")
    return in_general(f"range() needs a whole number, such as a length, but it is given {kind_of(found[1])}.")


def mixed_types(scene: Scene) -> Optional[Explanation]:
    if scene.says(r"expected str instance, (int|float) found"):
        return in_general("join() can join only strings. str() turns a number into one.")
    if scene.says(r"""concatenate str \(not "(int|float)"\)|for \+=?: '(int|float)' and 'str'"""):
        return in_general("+ cannot add a string and a number. str() or int() turns one into the other.")
    if scene.says(r"bad operand type for unary \+") and "=+" in scene.lines[scene.line - 1]:
        return in_general("=+ is not the same as +=.")
    if scene.says(r"can only concatenate list"):
        return in_general("+ joins a list only to another list, and not to a single item.")
    if scene.says(r"unhashable type: 'list'"):
        return in_general("A list cannot be a key of a dictionary, or an item of a set. A tuple can.")
    compared = scene.says(r"'([<>]=?)' not supported between instances of '(\w+)' and '(\w+)'")
    found = compared or scene.says(r"unsupported operand type\(s\) for (\S+).*: '(\w+)' and '(\w+)'")
    if found and found[2] in KINDS and found[3] in KINDS:
        verb = "compare" if compared else "combine"
        return in_general(f"{found[1]} cannot {verb} {kind_of(found[2])} with {kind_of(found[3])}.")
    return None


def unchangeable(type_name: str) -> Explanation:
    return in_general(f"{kind_of(type_name).capitalize()} cannot be changed. Build a new one, or work with a list.")


def changed_item(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"'(str|tuple)' object does(n't| not) support item")
    return unchangeable(found[1]) if found else None


def argument_count(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"(\w+)\(\) (?:(missing \d+ required)|takes .* given)")
    if not found:
        return None
    return Explanation("A function is called with the wrong number of arguments.",
                       f"{found[1]}() is called with {'too few' if found[2] else 'the wrong number of'} arguments.")
