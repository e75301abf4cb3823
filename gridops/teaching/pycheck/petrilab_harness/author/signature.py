"""Names the arguments of a call, and says which parameters a student has to take."""
from __future__ import annotations

import ast
import re
from typing import Any, Collection, Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from .. import Message
from ..data import NotData, TooLarge, to_json
from ..scripts import compiled


class Call(NamedTuple):
    """Holds only the arguments that are given, in the order in which they are."""

    named: Dict[str, Any]
    keywords: Tuple[str, ...]  # the last of them, which are passed by name

    @property
    def key(self) -> str:
        return repr(self)

    def with_value(self, name: str, value: Any) -> Call:
        return Call({**self.named, name: value}, self.keywords)


def spelt(function: str, call: Call, variable: str = "") -> str:
    """Writes the call as Python. One argument may be a variable that has the name of its parameter."""
    arguments = (f"{name}=" * (name in call.keywords) + (name if name == variable else repr(value))
                 for name, value in call.named.items())
    return f"{function}({', '.join(arguments)})"


class Signature:
    """Is read from the text, since an annotation may name something that does not exist."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.arguments = function.args
        self.positional = [parameter.arg for parameter in function.args.posonlyargs + function.args.args]

    def bind(self, arguments: Sequence[Any], keywords: Dict[str, Any]) -> Call:
        rest = self.arguments.vararg.arg if self.arguments.vararg else "arguments"
        names = self.positional + [f"{rest}[{i}]" for i in range(len(arguments))]
        return Call({**dict(zip(names, arguments)), **keywords}, tuple(keywords))

    def allows_none(self, name: str) -> bool:
        annotations = [each.annotation for each in self.arguments.args if each.arg == name and each.annotation]
        return any(re.search("None|Optional", ast.dump(each).replace("kind=None", "")) for each in annotations)

    def documents(self, names: Dict[str, Any], given: Optional[Collection[str]] = None) -> List[Message]:
        """Leaves out a parameter that has a default, unless some example gives it."""
        documents = []
        for document, default in self.parameters():
            if default is None:
                documents.append(document)
            elif given is None or document["name"] in given:
                documents.append({**document, "default": value_of(default, names)})
        return documents

    def parameters(self) -> Iterator[Tuple[Message, Optional[ast.expr]]]:
        all_of = self.arguments
        no_defaults: List[Optional[ast.expr]] = [None] * (len(self.positional) - len(all_of.defaults))
        for name, default in zip(self.positional, [*no_defaults, *all_of.defaults]):
            yield {"name": name}, default
        if all_of.vararg:
            yield {"name": all_of.vararg.arg, "kind": "rest"}, None
        for parameter, default in zip(all_of.kwonlyargs, all_of.kw_defaults):
            yield {"name": parameter.arg, "kind": "keyword"}, default
        if all_of.kwarg:
            yield {"name": all_of.kwarg.arg, "kind": "other keywords"}, None


def value_of(default: ast.expr, names: Dict[str, Any]) -> Any:
    """Gives None for what is no plain data."""
    try:
        return to_json(eval(compiled(ast.Expression(default), "eval"), names))
    except (NotData, TooLarge, NameError):
        return None
