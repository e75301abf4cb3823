"""Explains a name, or the name of a method, that Python does not know."""
from __future__ import annotations

import ast
import builtins
import re
from difflib import get_close_matches
from typing import Iterable, Optional

from .scene import KINDS, UNKNOWN, Explanation, Scene, called_name, in_general, kind_of
from .source import names_bound_by
from .type_errors import hidden_built_in, unchangeable, uncalled, unexpected_none

# These are the modules that beginners use, with what they take from each.
MODULES = {
    "math": "sqrt floor ceil gcd pi inf isqrt factorial log log2 log10 sin cos tan hypot prod",
    "random": "randint randrange shuffle",
    "collections": "Counter defaultdict deque OrderedDict namedtuple",
    "copy": "deepcopy",
    "itertools": "permutations combinations groupby zip_longest accumulate",
    "functools": "reduce lru_cache",
    "heapq": "heappush heappop heapify",
    "string": "ascii_lowercase ascii_uppercase ascii_letters",
    "typing": "List Dict Tuple Optional",
    "fractions": "Fraction",
    "bisect": "bisect_left bisect_right insort",
    "time": "sleep",
    "re": "", "sys": "", "os": "", "statistics": "", "operator": "", "datetime": "", "json": "", "csv": "", "numpy": "",
}
CONSTANTS = {"true": "True", "false": "False", "none": "None", "null": "None"}
# These are the methods of another type, or of another language, that do what the one on the right does.
OTHER_NAMES = {
    ("list", "push"): "append", ("list", "add"): "append", ("list", "find"): "index", ("list", "indexOf"): "index",
    ("set", "append"): "add", ("str", "toUpperCase"): "upper", ("str", "toLowerCase"): "lower", ("str", "trim"): "strip",
}
MISSPELT = "A name is misspelt."


def likely_meant(name: str, known: Iterable[str]) -> Optional[str]:
    """Returns the known name that differs by its capitals, by two swapped letters, or by little else."""
    public = sorted(each for each in known if not each.startswith(("_", ".", "<")) and each != name)
    swaps = [name[:i] + name[i + 1] + name[i] + name[i + 2:] for i in range(len(name) - 1)]
    alike = [each for each in public if each.lower() == name.lower() or each in swaps]
    return next(iter(alike or get_close_matches(name, public, n=1, cutoff=0.75)), None)


def unknown_name(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"name '(\w+)' is not defined")
    if not found:
        return None
    name = found[1]
    if name.lower() in CONSTANTS:
        return Explanation("True, False or None is misspelt.", f"Python writes {name} as {CONSTANTS[name.lower()]}.")
    for explainer in only_compared, without_self, not_imported, defined_later:
        explanation = explainer(scene, name)
        if explanation:
            return explanation
    is_called = any(getattr(call.func, "id", "") == name for call in scene.on_line(ast.Call))
    candidates = [each for each, value in scene.names.items() if callable(value) or not is_called]
    meant = likely_meant(name, candidates)
    if not meant and is_called and re.search(rf"\b{name}\b", scene.task):
        return Explanation("A helper that the exercise mentions has not been written.",
                           f"The exercise mentions {name}, but it is not part of Python. You have to write it yourself.")
    if not meant and is_called:
        meant = likely_meant(name, vars(builtins))
    if meant:
        return Explanation(MISSPELT, f"Nothing is called {name}. Did you mean {meant}?")
    return of_another_function(scene, name) or never_defined(name, is_called)


def only_compared(scene: Scene, name: str) -> Optional[Explanation]:
    for node in ast.walk(scene.scope):
        test = node.value if isinstance(node, ast.Expr) else None
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq) and getattr(test.left, "id", "") == name:
            return Explanation("== is used to give a variable a value, but it only compares.",
                               f"{name} has no value, because == only compares. A single = gives a value.")
    return None


def without_self(scene: Scene, name: str) -> Optional[Explanation]:
    if not any(isinstance(statement, ast.ClassDef) for statement in scene.around):
        return None
    if name == "self":
        return in_general("A method needs self as its first parameter.")
    if "self" in scene.names and name in dir(scene.names["self"]):
        return Explanation("self. is missing in front of a name.",
                           f"{name} belongs to the object, so a method has to write self.{name}.")
    return None


def not_imported(scene: Scene, name: str) -> Optional[Explanation]:
    general = "An import is missing."
    parts = [node.attr for node in scene.on_line(ast.Attribute) if getattr(node.value, "id", "") == name]
    is_meant_as_variable = name == "string" and any(hasattr(str, part) for part in parts)
    if name in MODULES and parts and not is_meant_as_variable:
        return Explanation(general, f"{name} is a module, so the file needs the line “import {name}” at its top.")
    for module, members in MODULES.items():
        if name in members.split() and module in scene.names:
            return Explanation(general, f"{name} is in the module {module}, so it is written {module}.{name}.")
        if name in members.split():
            return Explanation(general, f"{name} has to be imported first, with “from {module} import {name}”.")
    return None


def defined_later(scene: Scene, name: str) -> Optional[Explanation]:
    if any(name in names_bound_by(statement) for statement in scene.module.body):
        return Explanation("A name is used before it has a value.", f"{name} is used before any line has given it a value.")
    return None


def of_another_function(scene: Scene, name: str) -> Optional[Explanation]:
    for function in ast.walk(scene.module):
        if not isinstance(function, ast.FunctionDef) or function in scene.around:
            continue
        parameters = [parameter.arg for parameter in function.args.args]
        if name in parameters or any(name in names_bound_by(statement) for statement in function.body):
            return Explanation("A variable of one function is used outside it.",
                               f"{name} has no value here. The {name} in {function.name} exists only inside that function.")
    return None


def never_defined(name: str, is_called: bool) -> Explanation:
    if is_called:
        return Explanation("A function is called that has not been written.",
                           f"There is no function called {name}, in Python itself or in your code.")
    return Explanation("A name is used that never gets a value.",
                       f"No line gives {name} a value here. If it is meant as text, it needs quotation marks.")


def unassigned_local(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"variable '(\w+)'")
    if not found:
        return None
    name, general = found[1], "A variable is used before it has a value."
    if hasattr(builtins, name) and any(called_name(call) == name for call in scene.on_line(ast.Call)):
        return hidden_built_in(name)
    if name in scene.names:
        return Explanation("A function assigns to a variable from outside it, which makes a new one.",
                           f"The function assigns to {name}, so it has its own {name}, and that has no value yet. "
                           "It is not the one outside the function.")
    explanation = only_compared(scene, name) or without_self(scene, name)
    if explanation:
        return explanation
    is_updated = any(getattr(node.target, "id", "") == name for node in scene.on_line(ast.AugAssign))
    if is_updated and not scene.assignments_to(name):
        return Explanation(general, f"{name} needs a starting value before it can be changed.")
    return Explanation(general, f"{name} is used before any line that gives it a value has run.")


def missing_attribute(scene: Scene) -> Optional[Explanation]:
    found = scene.says(r"'([\w.]+)'(?: object)? has no attribute '(\w+)'")
    if not found:
        return None
    type_name, name = found[1], found[2]
    explanation = unexpected_none(scene) or uncalled(scene)
    if explanation:
        return explanation
    if name in ("len", "length", "size") and type_name in ("list", "str", "tuple", "dict", "set"):
        return Explanation("A length is asked for as in another language.",
                           f"{kind_of(type_name).capitalize()} has no {name}. Python has the function len() for that.")
    if type_name in ("str", "tuple") and hasattr(list, name):
        return unchangeable(type_name)
    owners = [scene.value_of(node.value) for node in scene.on_line(ast.Attribute) if node.attr == name]
    owner = getattr(builtins, type_name, next(iter(owners), UNKNOWN))
    meant = OTHER_NAMES.get((type_name, name))
    others = [kind for kind in ("str", "list", "dict", "set") if hasattr(getattr(builtins, kind), name)]
    if not meant and others and type_name in KINDS:
        return Explanation("A method is called on a value of the wrong type.",
                           f"{name}() is a method of {kind_of(others[0])}, but here it is called on {kind_of(type_name)}.")
    if not meant and name in ("sum", "max", "min", "sorted", "reversed", "abs", "round") and type_name in KINDS:
        return Explanation("A function is called as if it were a method.",
                           f"{name} is a function and not a method, so the value goes between its brackets.")
    meant = meant or likely_meant(name, dir(owner))
    subject = f"The module {type_name}" if scene.says("^module") else kind_of(type_name).capitalize()
    if type_name not in KINDS and not scene.says("^module"):
        subject = f"This {type_name}"
    if meant:
        return Explanation("The name of a method or an attribute is misspelt.",
                           f"{subject} has nothing called {name}. Did you mean {meant}?")
    return Explanation("A method or an attribute is used that is not there.", f"{subject} has nothing called {name}.")
