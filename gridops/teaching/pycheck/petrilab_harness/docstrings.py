"""Reads the title, statement, hints and examples in a teacher's docstring."""
from __future__ import annotations

import doctest
import re
from typing import List, Tuple

LONGEST_TITLE = 60  # that needs no other sign of being one
SENTENCE_END = re.compile(r"[.:?!](\s|$)")
PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n(?=\s*Hint\b[^:\n]{0,4}:)")
HINT = re.compile(r"Hint\b[^:]{0,4}:\s*")
# A line break is kept before an item of a list.
SOFT_BREAK = re.compile(r"\n(?![-*•] |\d+[.)] )")


def paragraphs_of(text: str) -> List[str]:
    paragraphs = ("\n".join(line.strip() for line in part.strip().split("\n")) for part in PARAGRAPH_BREAK.split(text))
    return [SOFT_BREAK.sub(" ", paragraph) for paragraph in paragraphs if paragraph]


def is_title(paragraph: str, text: str) -> bool:
    """A long title stands on one line of the text, and is no sentence."""
    if len(paragraph) <= LONGEST_TITLE:
        return "\n" not in paragraph
    return paragraph in map(str.strip, text.split("\n")) and not SENTENCE_END.search(paragraph)


def split_title(paragraphs: List[str], name: str, text: str = "") -> Tuple[str, str]:
    """Returns a title and the rest. If the first paragraph is no title, one is made of the name."""
    if paragraphs and is_title(paragraphs[0], text):
        return paragraphs[0].rstrip(".") or name, "\n".join(paragraphs[1:])
    return (re.sub(r"[_-]+", " ", name).strip() or "Exercises").capitalize(), "\n".join(paragraphs)


class Docstring:
    """It raises ValueError for an example that doctest cannot read."""

    def __init__(self, text: str, function: str) -> None:
        parts = doctest.DocTestParser().parse(text, function)
        self.examples = [part for part in parts if isinstance(part, doctest.Example)]
        paragraphs = paragraphs_of("\n\n".join(part for part in parts if isinstance(part, str)))
        hints = [HINT.sub("", paragraph, count=1) for paragraph in paragraphs if HINT.match(paragraph)]
        self.hints = [capitalised(hint) for hint in hints]
        prose = [paragraph for paragraph in paragraphs if not HINT.match(paragraph) and not is_heading(paragraph)]
        self.title, self.statement = split_title(prose, function, text if len(prose) > 1 else "")
        if len(prose) == 1 and prose[0].endswith("."):  # a sentence, and no title
            self.title = split_title([], function)[0]
        self.statement = self.statement or "".join(prose)


def capitalised(hint: str) -> str:
    """Leaves alone a first word that may be a name in the code."""
    first = hint.split(" ")[0]
    return hint[:1].upper() + hint[1:] if first.isalpha() else hint


def is_heading(paragraph: str) -> bool:
    return paragraph.lower() in ("example:", "examples:", "for example:")
