"""Captures what the learner's code prints."""
from __future__ import annotations

import os
import sys
from typing import Any, Tuple

from .limits import MAX_FILE

MAX_PRINTED = 20_000


class Output:
    """Points standard output at a file.

    The stream itself is Python's own, so every way of writing to it works: under
    another name, through its buffer or descriptor, or from a child process.
    """

    def __init__(self, path: str) -> None:
        self.file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0))
        self.stream: Any = None
        self.overflowed = False

    def begin(self) -> None:
        """Undoes whatever an earlier call did to the stream."""
        sys.stdout = self.stream
        os.dup2(self.file, 1)
        if not is_open(self.stream):
            self.stream = sys.stdout = open(1, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)
            setattr(sys, "__stdout__", self.stream)

    def adopt(self) -> None:
        """Keeps a stream that the file has put in place of ours."""
        self.stream = sys.stdout

    def take(self) -> str:
        """Returns the start of what was printed since the last time."""
        self.flush()
        size = os.lseek(self.file, 0, os.SEEK_END)
        self.overflowed = size >= MAX_FILE
        if size == 0:
            return ""
        os.lseek(self.file, 0, os.SEEK_SET)
        printed = os.read(self.file, MAX_PRINTED)
        os.ftruncate(self.file, 0)
        if self.overflowed:  # the stream still holds what did not fit
            self.flush()
            os.ftruncate(self.file, 0)
        return printed.decode("utf-8", "replace").replace(os.linesep, "\n")

    def peek(self, start: int) -> Tuple[str, int]:
        """Returns what has been printed after so many bytes, within the limit, and where that ends."""
        if start >= MAX_PRINTED:
            return "", start
        self.flush()
        os.lseek(self.file, start, os.SEEK_SET)
        printed = os.read(self.file, MAX_PRINTED - start)
        return printed.decode("utf-8", "replace").replace(os.linesep, "\n"), start + len(printed)

    def flush(self) -> None:
        for stream in sys.stdout, self.stream, sys.__stdout__:
            try:
                getattr(stream, "flush")()
            except Exception:
                pass  # it is closed, full or no stream at all


def is_open(stream: Any) -> bool:
    try:
        return stream is not None and not getattr(stream, "closed", False)
    except ValueError:  # its buffer was detached
        return False
