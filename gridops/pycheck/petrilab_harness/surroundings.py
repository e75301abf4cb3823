"""Makes the learner's file import what it would if it were run as a script."""
from __future__ import annotations

import os
import sys

# Python has these before it looks in a script's folder.
UNHIDEABLE = {"abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath", "site", "stat", "__main__"}


def import_as_script(path: str) -> None:
    """Lets a helper beside the file hide a standard module.

    The harness has imported all that it needs by now, and keeps its own copies.
    """
    folder = os.path.dirname(os.path.realpath(path))
    sys.path[0] = folder
    hidden = {
        name for name in sys.modules.keys() - UNHIDEABLE - set(sys.builtin_module_names)
        if os.path.isfile(os.path.join(folder, name + ".py")) or os.path.isfile(os.path.join(folder, name, "__init__.py"))}
    for name in list(sys.modules):
        if name.partition(".")[0] in hidden:
            del sys.modules[name]
