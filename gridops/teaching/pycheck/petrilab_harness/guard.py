"""Refuses changes to files outside the scratch folder, as far as Python's audit events tell of them.

On Linux the kernel refuses them too, whatever makes them. Elsewhere this is the only guard.
"""
from __future__ import annotations

import os
import sys
from typing import Any, Tuple

from . import SCRATCH
from .folder import moved

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# These have the places of the arguments that name what an event changes.
CHANGES_A_FILE = {
    "open": [0], "os.truncate": [0], "os.chmod": [0], "os.chown": [0], "os.chflags": [0], "os.utime": [0],
    "os.setxattr": [0], "os.removexattr": [0], "os.link": [0, 1], "sqlite3.connect": [0],
    "shutil.rmtree": [0], "shutil.copyfile": [1], "_winapi.CopyFile2": [1],
}
# These change a link itself, and not what it leads to.
CHANGES_A_NAME = {"os.remove": [0], "os.rmdir": [0], "os.mkdir": [0], "os.rename": [0, 1], "os.symlink": [1]}
INSIDE = os.path.normcase(os.path.realpath(SCRATCH))


def guard_files() -> None:
    sys.addaudithook(before_event)
    if sys.platform == "linux":
        os.chmod, os.utime = Excused(os.chmod), Excused(os.utime)


def before_event(event: str, arguments: Tuple[Any, ...]) -> None:
    places = CHANGES_A_FILE.get(event) or CHANGES_A_NAME.get(event)
    if places is None or event == "open" and not arguments[2] & WRITING:
        return
    for path in (arguments[place] for place in places):
        if isinstance(path, (str, bytes, os.PathLike)):
            refuse_outside(os.fsdecode(path), event in CHANGES_A_FILE)


def refuse_outside(path: str, follows_link: bool) -> None:
    if path in (os.devnull, "/dev/stdout", "/dev/stderr", ":memory:"):
        return
    folder, name = os.path.split(path)
    real = os.path.realpath(path) if follows_link else os.path.normpath(os.path.join(os.path.realpath(folder), name))
    if moved(os.path.normcase(real), INSIDE, "") is None:
        raise PermissionError(f"code that runs here does not change your files, and {path} is outside its scratch folder")


class Excused:
    """Wraps a function that the kernel refuses for every file. It then does nothing, so that shutil.copy works."""

    def __init__(self, function: Any) -> None:
        self.function = function

    def __call__(self, *arguments: Any, **keywords: Any) -> None:
        try:
            self.function(*arguments, **keywords)
        except PermissionError as error:
            if error.errno is None:  # it comes from refuse_outside
                raise
