"""Renames what would clash if several texts, each of which runs by itself, were put in one file.

Standard input has each text and the function that it is for. It runs none of the code, and is run by itself.
"""
import ast
import builtins
import itertools
import json
import re
import sys
from typing import Any, Dict, FrozenSet, Iterator, List, NamedTuple, Set, Tuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Mention(NamedTuple):
    """A name, and the node in which it stands."""

    name: str
    node: Any
    binds: bool


def parts_of(scope: Any) -> Tuple[List[Any], List[Any]]:
    """Returns the parts of a function, class or comprehension that are worked out around it, and those inside it."""
    if isinstance(scope, COMPREHENSIONS):
        first = scope.generators[0]
        return [first.iter], [first.target, *first.ifs, *(part for part in ast.iter_child_nodes(scope) if part is not first)]
    body = scope.body if isinstance(scope.body, list) else [scope.body]
    return [part for part in ast.iter_child_nodes(scope) if part not in body], body


def own_nodes(nodes: List[Any]) -> Iterator[Any]:
    for node in nodes:
        yield node
        is_scope = isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef))
        yield from own_nodes(parts_of(node)[0] if is_scope else list(ast.iter_child_nodes(node)))


def mentions_in(node: Any) -> List[Mention]:
    if isinstance(node, ast.Name):
        return [Mention(node.id, node, not isinstance(node.ctx, ast.Load))]
    if isinstance(node, ast.Global):
        return [Mention(name, node, False) for name in node.names]
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [Mention(alias.asname or alias.name.partition(".")[0], node, True) for alias in node.names]
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)) and node.name:
        return [Mention(node.name, node, True)]
    return []


def global_mentions(scope: Any, hidden: FrozenSet[str] = frozenset()) -> Iterator[Mention]:
    """Takes the names that the functions around a scope have for themselves."""
    nodes = list(own_nodes(scope.body if isinstance(scope, ast.Module) else parts_of(scope)[1]))
    mentions = [mention for node in nodes for mention in mentions_in(node)]
    local = set() if isinstance(scope, ast.Module) else {mention.name for mention in mentions if mention.binds}
    if isinstance(scope, FUNCTIONS):
        local |= {node.arg for node in ast.iter_child_nodes(scope.args) if isinstance(node, ast.arg)}
    here = (hidden | local) - {mention.name for mention in mentions if isinstance(mention.node, ast.Global)}
    yield from (mention for mention in mentions if mention.name not in here)
    for node in nodes:
        if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)):
            yield from global_mentions(node, hidden if isinstance(scope, ast.ClassDef) else here)


class Part:
    def __init__(self, function: str, text: str) -> None:
        self.function, self.lines = function, text.encode().split(b"\n")  # since ast counts columns in bytes
        try:
            self.mentions = list(global_mentions(ast.parse(text)))
        except (SyntaxError, ValueError, RecursionError):
            self.mentions = []
        self.bound = {mention.name for mention in self.mentions if mention.binds}
        self.imported = {mention.name for mention in self.mentions if isinstance(mention.node, (ast.Import, ast.ImportFrom))}
        self.built_in = {mention.name for mention in self.mentions if hasattr(builtins, mention.name)} - self.bound

    def renamed(self, names: Dict[str, str]) -> str:
        lines = list(self.lines)
        places = {(*self.place_of(mention), mention.name) for mention in self.mentions if mention.name in names}
        for row, column, name in sorted(places, reverse=True):
            if column >= 0:
                lines[row] = lines[row][:column] + names[name].encode() + lines[row][column + len(name.encode()):]
        return b"\n".join(lines).decode()

    def place_of(self, mention: Mention) -> Tuple[int, int]:
        row = mention.node.lineno - 1
        found = re.compile(rb"(?<!\w)%s(?!\w)" % mention.name.encode()).search(self.lines[row], mention.node.col_offset)
        return row, found.start() if found else -1


def new_names(parts: List[Part], taken: Set[str]) -> Iterator[Dict[str, str]]:
    """An exercise's function, an import and a built-in keep their names. Any other stays with the first part that has it."""
    claimed = set().union(*(part.imported | part.built_in | {part.function} & part.bound for part in parts))
    for part in parts:
        names = {}
        for name in sorted((part.bound & claimed) - part.imported - {part.function}):
            names[name] = next(new for number in itertools.count(2) if (new := f"{name}_{number}") not in taken)
            taken.add(names[name])
        claimed |= part.bound
        yield names


def main() -> None:
    given = json.load(sys.stdin)
    parts = [Part(each["function"], each["source"]) for each in given]
    words = {word for each in given for word in re.findall(r"\w+", each["source"])}
    renamings = zip(parts, new_names(parts, words))
    print(json.dumps([{"source": part.renamed(names), "renamed": list(names)} for part, names in renamings]))


main()
