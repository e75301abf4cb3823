"""Parses a notebook's code cells, without Jupyter's own commands."""
from __future__ import annotations

import ast
import re
from typing import List, Optional, Tuple

from . import FILENAME
from .source import parse

# Petrilab puts this line before each code cell.
CELL_START = re.compile(r"^(?=# %% cell \d+$)", re.MULTILINE)
# Jupyter runs the rest of the cell as Python only after these.
RUNS_PYTHON = ("%%time", "%%timeit", "%%capture", "%%prun", "%%debug")
TIMED = re.compile(r"%time\s+(.+)")
# These are %magic, !shell, files = !ls, ?help and help?.
COMMAND = re.compile(r"[%!?].*|[\w.,\s]+=\s*[%!].*|[%\w.*]+\?\??")


def parse_notebook(source: str) -> Tuple[List[ast.stmt], List[Tuple[str, SyntaxError]]]:
    """Returns the statements of the cells that parse, and each other cell with its error."""
    statements, broken, offset = [], [], 0
    for cell in CELL_START.split(source):
        try:
            statements += parse_cell([""] * offset + cell.split("\n"), offset + 1)
        except SyntaxError as error:
            broken.append((cell, error))
        offset += cell.count("\n")
    return statements, broken


def parse_cell(lines: List[str], start: int) -> List[ast.stmt]:
    first = next((i for i in range(start, len(lines)) if lines[i].strip()), None)
    if first is None:
        return []
    word = lines[first].split()[0]
    if word.startswith("%%") and word not in RUNS_PYTHON:
        raise SyntaxError(f"{word} does not run its cell as Python", (FILENAME, first + 1, 1, lines[first]))
    indent = indent_of(lines[first])
    return parse_without_commands([line[len(indent):] if line.startswith(indent) else line for line in lines])


def parse_without_commands(lines: List[str]) -> List[ast.stmt]:
    """Only a line that Python refuses is a command, as % or != may also continue an expression."""
    while True:
        try:
            return parse("\n".join(lines))
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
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


def python_in(line: str) -> Optional[str]:
    """Returns what takes the place of a command, or None if the line is not one."""
    timed = TIMED.fullmatch(line)
    if timed:
        return timed.group(1)
    return "pass" if COMMAND.fullmatch(line) else None


def indent_of(line: str) -> str:
    return line[:len(line) - len(line.lstrip())]
