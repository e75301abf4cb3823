"""Parses as much of a file or a notebook as Python can read, without Jupyter's own commands."""
from __future__ import annotations

import ast
import re
import sys
from typing import List, Optional, Tuple

from . import FILENAME

# Petrilab puts this line before each code cell.
CELL_START = r"(?m)^(?=# %% cell \d+$)"
# Jupyter runs the rest of the cell as Python only after these.
RUNS_PYTHON = ("%%time", "%%timeit", "%%capture", "%%prun", "%%debug")
TIMED = r"%time\s+(.+)"
# These are %magic, !shell, files = !ls, ?help and help?.
COMMAND = r"[%!?].*|[\w.,\s]+=\s*[%!].*|[%\w.*]+\?\??"
# When Colab saves a notebook as a .py file, it turns the whole of such a cell into comments.
COLAB_NOTICE = "# Commented out IPython magic to ensure Python compatibility.\n"
COLAB_CELL = rf"(?m)(?<={COLAB_NOTICE})# (?:{'|'.join(RUNS_PYTHON)})\b.*\n(?:#.*\n)*"
# A line that may begin a statement outside any function.
MAY_BEGIN = r"(?!(else|elif|except|finally)\b)[^\s#)\]}]"
MOST_ERRORS = 500
WRITES_FILE = r"%%(?:write)?file\s+(-a\s+)?(.+)"
# Each pattern finds a line that needs that version of Python.
NEWER_SYNTAX = {
    (3, 10): r"^\s*match\s.+:",
    (3, 11): r"^\s*except\s*\*",
    (3, 12): r"""^\s*(def|class)\s+\w+\[|^\s*type\s+\w+.*=|\b[fF]r?(["']).*\{[^{}]*(\\|\2[^{}]*\2)[^{}]*\}""",
}


class Reading:
    """Holds the statements that parse, and the text of each other part with its error."""

    def __init__(self) -> None:
        self.statements: List[ast.stmt] = []
        self.unreadable: List[Tuple[str, SyntaxError]] = []
        self.unrun: List[Tuple[str, str]] = []  # each part that may be right but is not run, and why

    def add_file(self, text: str) -> None:
        if COLAB_NOTICE in text:
            text = re.sub(COLAB_CELL, lambda cell: re.sub(r"(?m)^# ?", "", cell.group()), text)
        self.add(text.split("\n"), 0)

    def add_notebook(self, text: str) -> None:
        offset = 0
        for cell in re.split(CELL_START, text):
            self.add_cell(cell.split("\n"), offset)
            offset += cell.count("\n")

    def add_cell(self, lines: List[str], offset: int) -> None:
        first = next((i for i, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")), None)
        if first is None:
            return
        word, indent = lines[first].split()[0], indent_of(lines[first])
        writes = re.fullmatch(WRITES_FILE, lines[first].strip())
        if writes:
            text, name, mode = "\n".join(lines[first + 1:]), writes[2].strip("\"'"), "a" if writes[1] else "w"
            self.add([f"print({text!r}, file=open({name!r}, {mode!r}), flush=True)"], offset + first)
            self.unrun.append((text, f"the notebook writes {name:.60}, but does not import it"))
            return
        if word.startswith("%%") and word not in RUNS_PYTHON:
            place = (FILENAME, offset + first + 1, 1, lines[first])
            self.unreadable.append(("\n".join(lines), SyntaxError(f"{word} does not run its cell as Python", place)))
            return
        self.add([line[len(indent):] if line.startswith(indent) else line for line in lines], offset)

    def add(self, lines: List[str], offset: int) -> None:
        """Takes lines that have so many others before them. An error costs only the outermost statement that it is in."""
        while lines:
            try:
                self.statements += parse_without_commands(lines, offset)
                return
            except SyntaxError as error:
                start = self.add_before(error, lines, offset)
                end = end_of_statement(lines, start) if len(self.unreadable) < MOST_ERRORS else len(lines)
                self.unreadable.append(("\n".join(lines[start:end]), error))
                for version, pattern in NEWER_SYNTAX.items():
                    if sys.version_info < version and re.search(pattern, lines[index_of(error, lines, offset)][:300]):
                        self.unrun.append((self.unreadable[-1][0], "it seems to need Python %d.%d or later" % version))
                lines, offset = lines[end:], offset + end

    def add_before(self, error: SyntaxError, lines: List[str], offset: int) -> int:
        """Adds the statements before the one with the error, and returns the index of its first line."""
        wrong = index_of(error, lines, offset)
        above = next((line for line in reversed(lines[:wrong]) if line.strip()), "")
        is_stray = error.msg == "unexpected indent" and re.match(MAY_BEGIN, above)
        for start in range(wrong, 0, -1):
            if re.match(MAY_BEGIN, lines[start]) or start == wrong and is_stray:
                try:
                    self.statements += parse_without_commands(lines[:start], offset)
                    return start
                except SyntaxError:
                    pass  # that line is inside a string or brackets, or the mistake began earlier
        return 0


def end_of_statement(lines: List[str], start: int) -> int:
    """Goes by how the lines look, since Python cannot read them. A quote at the start of one may well end a string."""
    later = range(start + 1, len(lines))
    return next((i for i in later if re.match(MAY_BEGIN, lines[i]) and lines[i][0] not in "'\""), len(lines))


def parse_without_commands(lines: List[str], offset: int) -> List[ast.stmt]:
    """Only a line that Python refuses is a command, as % or != may also continue an expression."""
    while True:
        try:
            return ast.parse("\n" * offset + "\n".join(lines), FILENAME).body
        except SyntaxError as error:
            index = index_of(error, lines, offset)
            while index > 0 and lines[index - 1].endswith("\\"):
                index -= 1
            line = lines[index]
            python = python_in(line.strip())
            if python is None:
                raise
            lines[index] = indent_of(line) + python
            while python == "pass" and line.endswith("\\") and index + 1 < len(lines):
                index += 1
                line, lines[index] = lines[index], ""


def index_of(error: SyntaxError, lines: List[str], offset: int) -> int:
    return min(max((error.lineno or 0) - offset, 1), len(lines)) - 1


def python_in(line: str) -> Optional[str]:
    """Returns what takes the place of a command, or None if the line is not one."""
    timed = re.fullmatch(TIMED, line)
    if timed:
        return timed.group(1)
    return "pass" if re.fullmatch(COMMAND, line) else None


def indent_of(line: str) -> str:
    return line[:len(line) - len(line.lstrip())]
