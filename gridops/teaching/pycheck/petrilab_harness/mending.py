"""Lists the suspects in a function that has failed, and puts a mended function in its place for Petrilab to try."""
from __future__ import annotations

import ast
from typing import Any, Dict, List

from . import FILENAME, Message
from .near_misses import NEAR_MISSES
from .slips import SLIPS
from .source import nodes_reached
from .suspects import Code, Edits, Suspect, edited

MOST_NODES = 3000  # in a function and its helpers; a longer program is no beginner's
MOST_SUSPECTS = 60


class Mender:
    def __init__(self, function: str, statements: List[ast.stmt], names: Dict[str, Any]) -> None:
        definitions = {node.name: node for node in statements if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
        reached = set(nodes_reached(function, definitions)) if function in definitions else set()
        self.definitions = {name: node for name, node in definitions.items() if node in reached and name in names}
        self.names = names
        self.originals = {name: names[name] for name in self.definitions}
        self.is_small = len(reached) <= MOST_NODES
        self.suspects: List[Suspect] = []

    def list_suspects(self, near_misses: bool) -> List[Message]:
        code = Code(list(self.definitions.values()) if self.is_small else [])
        self.suspects = []
        for finder in NEAR_MISSES if near_misses else SLIPS:
            found = [each for node in code.nodes for each in finder(node, code)]
            self.suspects += found if near_misses else found + together(found)
        del self.suspects[MOST_SUSPECTS:]
        return [{"line": each.line, "general": each.general, "did": each.did, "share": each.share} for each in self.suspects]

    def mend(self, index: int) -> bool:
        """Defines the learner's functions again, with the change of one suspect."""
        mended = [edited(definition, self.suspects[index].edits) for definition in self.definitions.values()]
        exec(compile(placed(ast.Module(mended, [])), FILENAME, "exec"), self.names)
        return True

    def restore(self) -> bool:
        self.names.update(self.originals)
        return True


def together(suspects: List[Suspect]) -> List[Suspect]:
    """Mends all of one kind at once, since whoever makes a slip often repeats it. The first line stands for them."""
    first_on_line = list({each.line: each for each in reversed(suspects)}.values())
    if len(first_on_line) < 2:
        return []
    edits: Edits = {node: other for each in first_on_line for node, other in each.edits.items()}
    return [suspects[0]._replace(edits=edits)]


def placed(module: ast.Module) -> ast.Module:
    """Puts every node on the first line. New nodes have no place, and Python refuses places that do not nest."""
    for node in ast.walk(module):
        vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return module
