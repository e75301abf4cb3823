"""Gives the learner's code a copy of its folder, so that it can read its data and spoil nothing."""
from __future__ import annotations

import os
import sys
from importlib import machinery
from typing import Any, Iterable, Optional, Set, Tuple

from .limits import MAX_FILE

# The copy reaches so many folders up, for paths such as ../data.
PARENTS = 3
# Listing a folder brings only so many of its files, and only small ones.
MOST_LISTED = 500
LARGEST_LISTED = 1 << 20
WRITING = os.O_WRONLY | os.O_RDWR


def moved(path: str, root: str, new_root: str) -> Optional[str]:
    """Returns the same place under another root, or None if the path is not under the first."""
    inside = os.path.join(root, "")
    if not os.path.join(path, "").startswith(inside):
        return None
    return os.path.normpath(os.path.join(new_root, path[len(inside):]))


class WorkingFolder:
    """Stands in for the learner's folder. A file is copied into it when their code first asks for it."""

    def __init__(self, script: str, scratch: str) -> None:
        self.scratch = os.path.realpath(scratch)
        self.original = os.path.realpath(os.path.dirname(script))
        self.original_root = os.path.normpath(os.path.join(self.original, *[os.pardir] * PARENTS))
        self.root = os.getcwd()
        self.path = moved(self.original, self.original_root, self.root) or self.root
        self.script = os.path.join(self.path, os.path.basename(script))
        self.brought: Set[str] = set()
        os.makedirs(self.path, exist_ok=True)
        os.chdir(self.path)
        sys.path_hooks.insert(0, self.find_modules)
        sys.addaudithook(self.before_event)

    def original_of(self, path: str) -> Optional[str]:
        return moved(os.path.abspath(path), self.root, self.original_root)

    def find_modules(self, path: str) -> machinery.FileFinder:
        """Imports from the original folder when its copy is on sys.path."""
        original = self.original_of(path)
        if original is None or not os.path.isdir(original):
            raise ImportError
        return machinery.FileFinder(
            original,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))

    def before_event(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event not in ("open", "os.chdir", "os.listdir", "os.scandir", "os.remove", "os.rename"):
            return
        paths = [os.fsdecode(path) for path in arguments[:2 if event == "os.rename" else 1]
                 if isinstance(path, (str, bytes, os.PathLike))]
        self.bring_all(paths)
        if event in ("os.listdir", "os.scandir"):
            self.bring_contents(paths[0] if paths else os.curdir)
        elif event in ("os.remove", "os.rename") or event == "open" and arguments[2] & WRITING:
            for path in paths:
                self.protect(path)

    def protect(self, path: str) -> None:
        """Refuses to change one of the learner's files that the code has reached by its whole path."""
        real = os.path.realpath(path)
        name = moved(real, self.original, "")
        if name is None or moved(real, self.scratch, "") is not None or not os.path.isfile(real):
            return
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split(os.sep)):
            raise PermissionError(f"a check does not change your files, and {name} is one of them")

    def bring_contents(self, folder: str) -> None:
        original = self.original_of(folder)
        if original is not None and os.path.isdir(original):
            names = sorted(os.listdir(original))[:MOST_LISTED]
            self.bring_all((os.path.join(folder, name) for name in names), LARGEST_LISTED)

    def bring_all(self, paths: Iterable[str], largest: int = MAX_FILE) -> None:
        for path in paths:
            try:
                self.bring(os.path.abspath(path), largest)
            except (OSError, ValueError):
                pass  # the code then meets the failure itself

    def bring(self, path: str, largest: int) -> None:
        """Copies and never links, so that no write can reach the original."""
        original = self.original_of(path)
        if original is None or path in self.brought:
            return
        if os.path.isdir(os.path.dirname(original)):
            os.makedirs(os.path.dirname(path), exist_ok=True)
        if os.path.isdir(original):
            os.makedirs(path, exist_ok=True)
        elif os.path.isfile(original) and os.path.getsize(original) <= largest:
            self.brought.add(path)
            with open(original, "rb") as reader, open(path, "xb") as writer:
                writer.write(reader.read())
