"""Reads the title, statement, hints, points and examples in a teacher's docstring. The statement is Markdown."""
from __future__ import annotations

import ast
import doctest
import inspect
import re
from typing import Any, Iterator, List, Match, Optional, Tuple

LONGEST_TITLE = 60  # that needs no other sign of being one
SENTENCE_END = re.compile(r"[.:?!](\s|$)")
# A fenced block is one paragraph, whatever is in it. A hint, the points and an assumption each begin one.
PARAGRAPH = re.compile(r"(?ms)^ *```.*?^ *``` *$|^ *\S.*?(?=\n\s*\n|\n *(?:```|Hint\b[^:\n]{0,4}:|Points:|Assume:)|\Z)")
HINT = re.compile(r"\s*Hint\b[^:]{0,4}:\s*")
POINTS = re.compile(r"\s*Points:\s*(-?\.?\d.*?)\.?\s*")
PRECONDITIONS = re.compile(r"(?ms)^\s*Pre(?:conditions?)?:(.*)")
ASSUMPTION = re.compile(r"\s*Assume:\s*`(.+)`(?: +\((.+)\))?\.?\s*")


def paragraphs_of(text: str) -> List[str]:
    return [paragraph.rstrip() for paragraph in PARAGRAPH.findall(text)]


def on_one_line(paragraph: str) -> str:
    return " ".join(paragraph.split())


def assumption_in(paragraph: str) -> Optional[Match[str]]:
    """It may go over several lines. Other spaces are kept, since they may be in a string."""
    return ASSUMPTION.fullmatch(re.sub(r"\s*\n\s*", " ", paragraph))


def is_title(paragraph: str) -> bool:
    """A long title is no sentence."""
    is_sentence = len(paragraph) > LONGEST_TITLE and SENTENCE_END.search(paragraph)
    return "\n" not in paragraph and not is_sentence


def title_for(name: str) -> str:
    words = re.sub(r"[_-]+", " ", name).strip() or "Exercises"
    return words[0].upper() + words[1:]


def split_title(paragraphs: List[str], name: str) -> Tuple[str, str]:
    """Returns a title and the rest. If the first paragraph is no title, one is made of the name."""
    if paragraphs and is_title(paragraphs[0]):
        return paragraphs[0].strip().rstrip(".") or name, "\n\n".join(paragraphs[1:])
    return title_for(name), "\n\n".join(paragraphs)


class Docstring:
    """It raises ValueError for an example that doctest cannot read."""

    def __init__(self, text: str, function: str) -> None:
        self.function = function
        parser = doctest.DocTestParser()
        self.examples = parser.get_examples(text, function)
        parts = parser.parse(inspect.cleandoc(text) if text.lstrip(" ")[:3] != ">>>" else text, function)
        paragraphs = paragraphs_of("\n\n".join(part for part in parts if isinstance(part, str)))
        self.hints = [capitalised(on_one_line(HINT.sub("", each, count=1))) for each in paragraphs if HINT.match(each)]
        self.points = next((found[1] for found in map(POINTS.fullmatch, paragraphs) if found), "1")
        assumptions = list(filter(None, map(assumption_in, paragraphs)))
        self.assumptions = [found[1] for found in assumptions]
        self.prose = list(filter(is_prose, paragraphs))
        self.title, self.statement = split_title(self.prose, function)
        if len(self.prose) == 1 and (self.prose[0].endswith(".") or len(self.prose[0]) > LONGEST_TITLE):  # a sentence
            self.title = title_for(function)
        assumed = [f"You may assume that {found[2] or f'`{found[1]}`'}." for found in assumptions]
        self.statement = "\n\n".join(filter(None, [self.statement or "".join(self.prose), *assumed]))

    def preconditions(self) -> List[str]:
        """Lists what follows each "Precondition:". It is one condition, or a list of them with a dash before each."""
        texts = [found[1] for paragraph in self.prose for found in PRECONDITIONS.finditer(paragraph)]
        return [on_one_line(each).rstrip(".") for text in texts for each in re.split(r"(?m)^\s*- ", text) if each.strip()]

    def calls_in_prose(self) -> Iterator[List[Any]]:
        """Yields the arguments of each call that has only plain values."""
        for found in re.finditer(rf"\b{self.function}\(([^()]+)\)", " ".join(self.prose)):
            try:
                yield ast.literal_eval(f"[{found[1]}]")
            except (ValueError, SyntaxError, TypeError):
                pass  # it names the parameters


def capitalised(hint: str) -> str:
    """Leaves alone a first word that may be a name in the code."""
    first = hint.split(" ")[0]
    return hint[:1].upper() + hint[1:] if first.isalpha() else hint


def is_prose(paragraph: str) -> bool:
    is_special = HINT.match(paragraph) or POINTS.fullmatch(paragraph) or assumption_in(paragraph)
    return not is_special and not is_heading(paragraph)


def is_heading(paragraph: str) -> bool:
    return paragraph.strip().lower() in ("example:", "examples:", "for example:")
