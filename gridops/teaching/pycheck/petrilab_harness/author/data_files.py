"""Finds the data files beside the teacher's set that an exercise's examples name, which have to travel in the handout."""
from __future__ import annotations

import os
import textwrap
from typing import Dict, Iterable

from ..source import texts_in
from .examples import Examples

SHOWN_LINES, SHOWN_CHARACTERS = 8, 100  # of each file, in the statement


def files_named_in(all_examples: Iterable[Examples], folder: str) -> Dict[str, bytes]:
    """The folder has only those that Petrilab has copied there for the set."""
    texts = {text for examples in all_examples for tree in examples.uses.trees for text in texts_in(tree.body)}
    files = {}
    for name in sorted(texts.intersection(os.listdir(folder))):
        with open(os.path.join(folder, name), "rb") as file:
            files[name] = file.read()
    return files


def described(name: str, content: bytes) -> str:
    lines = [line[:SHOWN_CHARACTERS] for line in content.decode("utf-8-sig", errors="replace").splitlines()]
    beginning = textwrap.indent("\n".join(lines[:SHOWN_LINES]), "    ")
    verb = "begins with" if len(lines) > SHOWN_LINES else "has"
    return f"The file `{name}` is there in a check. It {verb} these lines:\n\n{beginning}"
