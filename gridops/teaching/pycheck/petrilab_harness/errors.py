"""Explains an exception in plain words. It is slow to import, so import it only when there is one to explain."""
from __future__ import annotations

import ast
from typing import Callable, Dict, Optional

from .brief import brief
from .name_errors import missing_attribute, unassigned_local, unknown_name
from .scene import UNKNOWN, Explanation, Scene, in_general, index_of
from .type_errors import forgotten_self, wrong_type


def explain(error: BaseException, source: str, task: str = "") -> Optional[Dict[str, str]]:
    """Returns the "text" of an explanation and its "general" form, or None if there is nothing sure to say.

    The source must have been compiled as FILENAME. The task is the statement of the exercise, if there is one.
    """
    try:
        scene = Scene(error, source, task)
        explanation = forgotten_self(scene) or of_own_line(scene)
    except Exception:  # the learner's objects may do anything, and the error still has to be reported
        return None
    return explanation._asdict() if explanation else None


def of_own_line(scene: Scene) -> Optional[Explanation]:
    """Leaves out what a library raised, and what the learner raised on purpose."""
    explainer = EXPLAINERS.get(type(scene.error))
    if explainer is None or scene.frame is None or any(scene.on_line(ast.Raise)):
        return None
    return explainer(scene)


def missing_key(scene: Scene) -> Optional[Explanation]:
    general = "A dictionary is asked for a key that it does not have."
    key = scene.error.args[0]
    for node in scene.on_line(ast.Subscript):
        items = scene.value_of(node.value)
        if type(items) is dict and key not in items and scene.value_of(index_of(node)) in (key, UNKNOWN):
            return Explanation(general, f"{scene.code_of(node.value)} has no key {brief(key)}. "
                                        "A key has to be put in before its value is read or added to.")
    return None


def index_outside(scene: Scene) -> Optional[Explanation]:
    general = "An index goes past the end. The last index is one less than the length."
    if scene.says("pop from empty"):
        return in_general("pop() is called when there is nothing left to take.")
    for node in scene.on_line(ast.Subscript):
        items, index = scene.value_of(node.value), scene.value_of(index_of(node))
        if type(items) not in (list, tuple, str) or type(index) is not int or -len(items) <= index < len(items):
            continue
        name = scene.code_of(node.value)
        if items:
            return Explanation(general, f"{name} has no index {index}. Its indices go from 0 to {len(items) - 1}.")
        if isinstance(node.ctx, ast.Store):
            return Explanation("An item is assigned in an empty list, which does not make the list longer.",
                               f"{name} is empty, and assigning to an index does not make a list longer. append() does.")
        return Explanation("An item is read from something that is empty.", f"{name} is empty, so it has no index {index}.")
    return in_general(general) if scene.says("out of range") else None


def division_by_zero(scene: Scene) -> Optional[Explanation]:
    general = "A number is divided by 0. What should happen when there is nothing to divide by?"
    for node in scene.on_line(ast.BinOp):
        if isinstance(node.op, (ast.Div, ast.FloorDiv, ast.Mod)) and scene.value_of(node.right) == 0:
            if not isinstance(node.right, ast.Constant):
                return Explanation(general, f"{scene.code_of(node.right)} is 0 here, and nothing can be divided by 0.")
    return in_general(general)


WRONG_VALUES = {
    r"invalid literal for int": "int() is given text that is not one whole number.",
    r"could not convert string to float": "float() is given text that is not one number.",
    r"(max|min)\(\).* empty": "max() or min() is given nothing to choose from. What should happen when there are no items?",
    r"values to unpack": "The number of names that are given values is not the number of values.",
    r"not in list|substring not found": "index() or remove() looks for something that is not there.",
}


def wrong_value(scene: Scene) -> Optional[Explanation]:
    return next((in_general(text) for pattern, text in WRONG_VALUES.items() if scene.says(pattern)), None)


def changed_size(scene: Scene) -> Optional[Explanation]:
    if scene.says("changed size during iteration"):
        return in_general("A loop adds to, or removes from, the dictionary or set that it is going through.")
    return None


def endless_recursion(scene: Scene) -> Optional[Explanation]:
    return in_general("A function keeps calling itself. Does every call come closer to a case that returns at once?")


EXPLAINERS: Dict[type, Callable[[Scene], Optional[Explanation]]] = {
    NameError: unknown_name,
    UnboundLocalError: unassigned_local,
    AttributeError: missing_attribute,
    TypeError: wrong_type,
    KeyError: missing_key,
    IndexError: index_outside,
    ZeroDivisionError: division_by_zero,
    ValueError: wrong_value,
    RuntimeError: changed_size,
    RecursionError: endless_recursion,
}
