"""Gives the learner's code a copy of its folder, so that it can read its data and spoil nothing."""
from __future__ import annotations

import ast
import os
import sys
from importlib import machinery
from types import ModuleType
from typing import Any, Iterable, List, Optional, Set, Tuple

from .limits import MAX_FILE
from .source import texts_in

# The copy reaches so many folders up, for paths such as ../data.
PARENTS = 3
# Listing a folder brings only so many of its files, and only small ones.
MOST_LISTED = 500
LARGEST_LISTED = 1 << 20
MOST_BYTES_LISTED = 64 << 20
NAMING_A_FILE = {"open", "os.chdir", "os.listdir", "os.scandir", "os.remove", "os.rename", "os.truncate", "sqlite3.connect"}


def moved(path: str, root: str, new_root: str) -> Optional[str]:
    """Returns the same place under another root, or None if the path is not under the first."""
    inside = os.path.join(root, "")
    if not os.path.join(path, "").startswith(inside):
        return None
    return os.path.normpath(os.path.join(new_root, path[len(inside):]))


class WorkingFolder:
    """Stands in for the learner's folder. A file is copied into it when their code first asks for it."""

    def __init__(self, script: str) -> None:
        self.original = os.path.dirname(os.path.realpath(script))
        self.original_root = os.path.normpath(os.path.join(self.original, *[os.pardir] * PARENTS))
        self.root = os.getcwd()
        self.path = moved(self.original, self.original_root, self.root) or self.root
        self.script = os.path.join(self.path, os.path.basename(script))
        self.brought: Set[str] = set()
        self.bytes = 0  # that they hold
        os.makedirs(self.path, exist_ok=True)
        os.chdir(self.path)
        sys.path_hooks.insert(0, self.find_modules)
        sys.meta_path.append(self)
        sys.addaudithook(self.before_event)

    def around(self) -> List[str]:
        """Lists the folders of the copy that hold the script, the outermost first."""
        names = os.path.relpath(self.path, self.root).split(os.sep)
        return [os.path.join(self.root, *names[:depth + 1]) for depth in range(len(names))]

    def package(self) -> str:
        """Makes packages of those folders, so that a relative import works, and returns the name of the script's."""
        name = ""
        for folder in self.around():
            name = f"{name}.folder" if name else "__folder__"
            sys.modules[name] = ModuleType(name)
            sys.modules[name].__path__ = [folder]
        return name

    def find_spec(self, name: str, path: object = None, target: object = None) -> Optional[machinery.ModuleSpec]:
        """Is asked last, and finds a package that the script is in, as `from src.helper import f` needs."""
        for folder in reversed(self.around()):
            if os.path.basename(folder) == name:
                return self.find_modules(os.path.dirname(folder)).find_spec(name)
        return None

    def original_of(self, path: str) -> Optional[str]:
        return moved(os.path.abspath(path), self.root, self.original_root)

    def find_modules(self, path: str) -> CopyingFinder:
        """Serves a folder of the copy that is on sys.path."""
        original = self.original_of(path)
        if original is None or not os.path.isdir(original):
            raise ImportError
        return CopyingFinder(self, original, path)

    def before_event(self, event: str, arguments: Tuple[Any, ...]) -> None:
        if event not in NAMING_A_FILE:
            return
        paths = [os.fsdecode(path) for path in arguments[:2 if event == "os.rename" else 1]
                 if isinstance(path, (str, bytes, os.PathLike))]
        self.bring_all(paths)
        if event in ("os.listdir", "os.scandir"):
            self.bring_contents(paths[0] if paths else os.curdir)

    def put(self, name: str, content: bytes) -> None:
        """Adds a file of the teacher's, which takes the place of any that the learner has of that name."""
        path = os.path.join(self.path, name)
        self.brought.add(path)
        with open(path, "wb") as file:
            file.write(content)

    def bring_contents(self, folder: str) -> None:
        original = self.original_of(folder)
        if original is not None and os.path.isdir(original):
            for name in sorted(os.listdir(original))[:MOST_LISTED]:
                self.bring_all([os.path.join(folder, name)], LARGEST_LISTED if self.bytes < MOST_BYTES_LISTED else 0)

    def bring_named_in(self, helper: str) -> None:
        """Python has no audit event for asking whether a file exists, so those that a helper names are brought at once."""
        with open(helper, "rb") as file:
            try:
                names = texts_in(ast.parse(file.read()).body)
            except (SyntaxError, ValueError):
                return  # importing it tells of that, if it is a source at all
        self.bring_all(names | {os.path.join(os.path.dirname(helper), name) for name in names})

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
                self.bytes += writer.write(reader.read())


class CopyingFinder(machinery.FileFinder):
    """Finds a module in the learner's folder, and has it run from the copy, so that its __file__ is there too."""

    def __init__(self, folder: WorkingFolder, original: str, copied: str) -> None:
        super().__init__(
            original,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES))
        self.folder = folder
        self.copied = copied

    def find_spec(self, fullname: str, target: Optional[ModuleType] = None) -> Optional[machinery.ModuleSpec]:
        spec = super().find_spec(fullname, target)
        written = os.path.join(self.copied, fullname.rpartition(".")[2] + ".py")
        if spec is None and os.path.isfile(written):  # by the code itself
            return machinery.ModuleSpec(fullname, machinery.SourceFileLoader(fullname, written), origin=written)
        if spec is not None and spec.origin:
            spec.origin = self.copy(spec.origin)
            setattr(spec.loader, "path", spec.origin)
            self.folder.bring_named_in(spec.origin)
        if spec is not None and spec.submodule_search_locations:
            spec.submodule_search_locations = [self.copy(path) for path in spec.submodule_search_locations]
        return spec

    def copy(self, original: str) -> str:
        path = moved(original, self.folder.original_root, self.folder.root) or original
        self.folder.bring(path, MAX_FILE)
        return path
