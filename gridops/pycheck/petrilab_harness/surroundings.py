"""Makes the learner's file see what it would if it were run from its own folder."""
from __future__ import annotations

import os
import sys
from typing import Any, Iterable, Set, Tuple

from .limits import MAX_FILE

# Python has these before it looks in a script's folder.
UNHIDEABLE = {"abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "site", "stat", "__main__"}


def import_as_script(path: str) -> None:
    """Lets a helper beside the file hide a standard module.

    The harness has imported all that it needs by now, and keeps its own copies.
    """
    folder = os.path.dirname(os.path.realpath(path))
    sys.argv[:] = [path]
    sys.path[0] = folder
    hidden = {
        name for name in sys.modules.keys() - UNHIDEABLE - set(sys.builtin_module_names)
        if os.path.isfile(os.path.join(folder, name + ".py")) or os.path.isfile(os.path.join(folder, name, "__init__.py"))}
    for name in list(sys.modules):
        if name.partition(".")[0] in hidden:
            del sys.modules[name]


class WorkingFolder:
    """Is a scratch folder that gets a copy of each file beside the learner's that their code asks for.

    So the code can read its data, and what it writes spoils nothing.
    """

    def __init__(self, original: str) -> None:
        self.original = original
        self.path = os.getcwd()
        self.brought: Set[str] = set()
        sys.addaudithook(self.before_event)

    def before_event(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            self.bring(os.fsdecode(arguments[0]))

    def bring_all(self, names: Iterable[str]) -> None:
        """Is for code that looks for a file before it opens it."""
        for name in names:
            self.bring(name)

    def bring(self, name: str) -> None:
        name = os.path.normpath(name)
        if os.path.isabs(name) or name.startswith(os.pardir) or name in self.brought:
            return
        self.brought.add(name)
        source, copy = os.path.join(self.original, name), os.path.join(self.path, name)
        try:
            if os.path.isfile(source) and os.path.getsize(source) <= MAX_FILE:
                os.makedirs(os.path.dirname(copy), exist_ok=True)
                with open(source, "rb") as reader, open(copy, "xb") as writer:
                    writer.write(reader.read())
        except OSError:
            pass  # the code then meets the failure itself
