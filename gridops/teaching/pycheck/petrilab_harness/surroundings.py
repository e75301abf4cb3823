"""Gives the learner's file what it would have if it were run as a script, or in a notebook."""
from __future__ import annotations

import os
import sys
import time
from types import CodeType
from typing import Any, Dict

# Python has these before it looks in a script's folder.
UNHIDEABLE = {"abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "site", "stat", "__main__"}
# It is inspect.CO_COROUTINE, but that module is slow to import.
AWAITS = 0x80


def import_as_script(folder: str, copy: str) -> None:
    """Lets a helper beside the file be imported, from the copy of its folder, and hide a standard module.

    The harness has imported all that it needs by now, and keeps its own copies.
    """
    sys.path[0] = copy
    hidden = {
        name for name in sys.modules.keys() - UNHIDEABLE - set(sys.builtin_module_names)
        if os.path.isfile(os.path.join(folder, name + ".py")) or os.path.isfile(os.path.join(folder, name, "__init__.py"))}
    for name in list(sys.modules):
        if name.partition(".")[0] in hidden:
            del sys.modules[name]


def display(*values: object, **_: object) -> None:
    """Stands in for the function that every notebook has."""
    for value in values:
        print(repr(value))


def evaluate(code: CodeType, names: Dict[str, Any]) -> None:
    """Runs a statement, which may await something as it can in a notebook."""
    coroutine = eval(code, names)
    if code.co_flags & AWAITS:
        import asyncio
        asyncio.run(coroutine)


class Sleep:
    """Takes the place of time.sleep, so that nobody waits for the pauses of a demonstration while the file loads."""

    def __init__(self) -> None:
        self.sleep = time.sleep
        self.is_skipped = True
        setattr(time, "sleep", self)

    def __call__(self, seconds: float) -> None:
        self.sleep(min(seconds, 0) if self.is_skipped else seconds)
