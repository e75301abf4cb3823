"""Reads and runs what the learner has typed to step through: a call, any other expression, or a few statements."""
from __future__ import annotations

import ast
import re
import types
from typing import Any, Dict, List

from . import Message
from .data import NotData, TooLarge, to_json
from .recorder import Recorder

# What the typed text is called in a traceback.
FILENAME = "<typed>"
# The examples in a statement begin with these, and may be copied from there.
PROMPT = r"(?m)^(>>>|\.\.\.)( |$)"


def positional_parameters(function: object) -> List[str]:
    """Lists their names. That of one which cannot be passed by name is empty."""
    if not isinstance(function, types.FunctionType):
        return []
    code = function.__code__
    return [""] * code.co_posonlyargcount + list(code.co_varnames[code.co_posonlyargcount:code.co_argcount])


class Typed:
    def __init__(self, text: str) -> None:
        """Raises SyntaxError if Python cannot read the text."""
        self.text = re.sub(PROMPT, "", text.strip())
        module = ast.parse(self.text, FILENAME)
        compile(module, FILENAME, "exec", dont_inherit=True)  # which finds more, such as a return
        self.statements = module.body

    def plain_call(self, names: Dict[str, Any]) -> Message:
        """Gives the function and its arguments if the text is one call on plain data, and otherwise nothing."""
        only = self.statements[0] if len(self.statements) == 1 else None
        call = only.value if isinstance(only, ast.Expr) else None
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            return {}
        keywords = [each.arg for each in call.keywords]
        if None in keywords:  # which stands for **
            return {}
        try:
            arguments = to_json([ast.literal_eval(each) for each in call.args + [named.value for named in call.keywords]])
        except (ValueError, TypeError, NotData, TooLarge):
            return {}
        parameters = positional_parameters(names.get(call.func.id))
        return {"function": call.func.id, "arguments": arguments, "keywords": keywords, "parameters": parameters}

    def variables(self) -> List[str]:
        nodes = (node for statement in self.statements for node in ast.walk(statement))
        return list(dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name)))

    def run(self, names: Dict[str, Any], recorder: Recorder) -> None:
        """Adds a step for each statement, after those of the calls that it made."""
        variables = self.variables()
        for statement in self.statements:
            text = ast.get_source_segment(self.text, statement) or ""
            if isinstance(statement, ast.Expr):
                value = eval(compile(ast.Expression(statement.value), FILENAME, "eval", dont_inherit=True), names)
                recorder.finish_typed(text, names, variables, [value])
            else:
                exec(compile(ast.Module([statement], []), FILENAME, "exec", dont_inherit=True), names)
                recorder.finish_typed(text, names, variables, [])
