"""Notices what stands in the way of the learner's code and is not their doing, such as a package that is missing."""
from __future__ import annotations

import ast
import errno
import os
import re
import sys
from typing import Any, Dict, List, Set, Tuple

from . import SCRATCH, Message
from .needs import BUILT_IN, IMPORTS, Needs

CANNOT_RUN = "a statement that it needs could not be run here"
# A statement that fails in one of these ways may well work on the learner's computer.
CIRCUMSTANCES = {"TooSlow", "AskedForInput", "EOFError", "SystemExit", "MemoryError", "FileNotFoundError", "PermissionError",
                 "OSError", "URLError", "UnicodeDecodeError"}
LACKING = (r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
           r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'")


class Obstacles:
    """Each obstacle is worded to follow "because"."""

    def __init__(self, folder: str) -> None:
        self.folder = folder  # that holds the learner's file
        self.latest = ""
        self.spoilt: Dict[str, str] = {}  # for each name that one has kept from getting its value

    def take(self) -> str:
        """Returns one that was met since the last time, even if the code caught its error, or else ""."""
        latest, self.latest = self.latest, ""
        return latest

    def note_error(self, error: BaseException) -> None:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self.latest = "the disk for temporary files is full"
        elif isinstance(error, FileNotFoundError) and isinstance(error.filename, str):
            name = re.split(r"[/\\]", error.filename)[-1]
            if os.path.isfile(os.path.join(self.folder, name)):
                self.latest = f"it looks for {name:.60} in a folder that is not on this computer"
        elif type(error) in (AttributeError, ImportError):
            self.latest = lacking_name(str(error)) or self.latest

    def note_import(self, name: str, error: BaseException) -> None:
        if isinstance(error, ModuleNotFoundError):
            missing = (error.name or name)[:60]
            if "." not in missing:  # or it is a misspelt part of a package that is there
                self.latest = f"this Python has no package {missing}, and there is no {missing}.py beside the code"
        elif not is_learners(error):
            self.latest = f"this Python cannot load the package {name:.60} ({type(error).__name__}: {str(error):.150})"

    def note_statement(self, statement: ast.stmt, reply: Message, needs: Needs) -> None:
        """Follows an obstacle from `import numpy as np` to a later `ONES = np.ones(3)`."""
        obstacle = reply["obstacle"]
        if "error" in reply and not obstacle:
            kind = reply["error"]["type"]
            obstacle = self.first_of(needs.names[statement].used | ({"*"} if kind == "NameError" else set()))
            if kind in CIRCUMSTANCES or isinstance(statement, ast.ImportFrom) and statement.level:
                obstacle = obstacle or CANNOT_RUN
        if obstacle:
            self.spoil(needs.given[statement], obstacle)

    def note_left_out(self, statement: ast.stmt, needs: Needs) -> None:
        """Is told of a statement that ended Python the last time, or never returned."""
        obstacle = CANNOT_RUN
        if isinstance(statement, IMPORTS):
            module = getattr(statement, "module", None) or statement.names[0].name
            obstacle = f"this Python does not finish importing {module:.60}"
        self.spoil(needs.given[statement], obstacle)

    def spoil(self, names: Set[str], obstacle: str) -> None:
        self.spoilt.update(dict.fromkeys(names, obstacle))

    def of_functions(self, needs: Needs, unrun: List[Tuple[str, str]], defined: Dict[str, Any]) -> Dict[str, str]:
        """Gives the obstacle of each function that needs a spoilt name."""
        for text, obstacle in unrun:
            self.spoil(set(re.findall(r"(?m)^(?:def |class |type |(?=\w+ *=))(\w+)", text)) - defined.keys(), obstacle)
        obstacles = {}
        for name, needed in needs.of_function.items():
            is_whole = needed <= defined.keys() | BUILT_IN | {"*"}
            obstacles[name] = self.first_of(needed - {"*"} if is_whole else needed)
        return obstacles

    def first_of(self, names: Set[str]) -> str:
        return next((obstacle for name, obstacle in self.spoilt.items() if name in names), "")


def is_learners(error: BaseException) -> bool:
    """Tells whether an import failed in a helper of the learner's, and not in an installed module."""
    module, step = "", error.__traceback__
    while step is not None:
        if step.tb_frame.f_code.co_name == "<module>":
            module = step.tb_frame.f_code.co_filename
        step = step.tb_next
    if isinstance(error, SyntaxError):
        module = error.filename or module
    return module.startswith(SCRATCH)


def lacking_name(message: str) -> str:
    """Gives the obstacle if an installed module lacks a name, as an older one does, and has none that is spelt nearly so."""
    found = re.match(LACKING[0], message) or re.match(LACKING[1], message)
    module = sys.modules.get(found["module"]) if found else None
    if found is None or module is None or (vars(module).get("__file__") or "").startswith(SCRATCH):
        return ""
    from difflib import get_close_matches
    others = [name for name in dir(module) if not found["name"].startswith(name)]  # exp2 is no slip for exp
    if get_close_matches(found["name"].lower(), others, cutoff=0.8):
        return ""
    return f"this Python has no {found['module']}.{found['name']:.60}, which another version may have"
