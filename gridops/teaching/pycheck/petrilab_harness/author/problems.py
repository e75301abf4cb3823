"""What a teacher is told about a set."""
from __future__ import annotations

from .. import Message


class Problem(Exception):
    """Keeps the set from being used. Its arguments are a line of the file, and a sentence for the teacher."""


class LeftOut(Problem):
    """Keeps only one function from being an exercise."""


def warning(line: int, message: str) -> Message:
    return {"line": line, "message": message}


def failure_of(error: Message) -> str:
    unusual = {"TooSlow": "takes too long", "AskedForInput": "calls input()"}
    return unusual.get(error["type"]) or f"raises {error['type']}: {error['message']}".rstrip(": ")
