"""Answers Petrilab's requests: one to load the file, and then one for each call."""
from __future__ import annotations

import ast
import builtins
import json
import marshal
import os
import sys
import types
from typing import Any, Callable, Dict, List, Type

from . import CASES, FILENAME, HARNESS, SCRATCH, Message, source
from .calls import arguments_of, describe_result
from .folder import WorkingFolder
from .limits import TooSlow, leave_imports_untimed, limit_resources, set_timer
from .notebook import parse_notebook
from .output import Output
from .surroundings import import_as_script
from .values import MAX_ITEMS, differs

LONGEST_TEXT = 20_000


class AskedForInput(BaseException):
    """It is no Exception, so that "except Exception" lets it through."""


def refuse_input(*_: object) -> str:
    raise AskedForInput


def describe(error: BaseException) -> Message:
    line, entered, step = 0, False, error.__traceback__
    while step is not None:
        filename = step.tb_frame.f_code.co_filename
        entered = entered or not filename.startswith(HARNESS)
        if filename == FILENAME:
            line = step.tb_lineno
        step = step.tb_next
    try:
        message = str(error).replace(CASES, "")[:300]
    except BaseException:
        message = ""
    return {"type": type(error).__name__, "message": message, "line": line, "entered": entered}


def describe_syntax(error: SyntaxError) -> Message:
    return {"type": type(error).__name__, "message": error.msg, "line": error.lineno or 0}


def free_memory(error: BaseException) -> None:
    step = error.__traceback__
    while step is not None:
        try:
            step.tb_frame.clear()
        except RuntimeError:
            pass  # it is still running
        step = step.tb_next


class Submission:
    def __init__(self, path: str, send: Callable[[Message], int]) -> None:
        self.send = send
        module = sys.modules["submission"] = types.ModuleType("submission")
        self.names: Dict[str, Any] = vars(module)
        self.output = Output(os.path.join(SCRATCH, "printed"))
        self.folder = WorkingFolder(path, SCRATCH)
        module.__file__ = self.folder.script
        sys.argv[:] = [self.folder.script]

    def guarded(self, work: Callable[[], Any], seconds: float) -> Message:
        """Returns what work returned or raised, and what it printed."""
        self.output.begin()
        reply: Message
        try:
            try:
                set_timer(seconds)
                reply = {"value": work()}
            finally:
                set_timer(0)
        except BaseException as error:
            if isinstance(error, MemoryError):
                free_memory(error)
            reply = {"error": describe(error)}
        reply["printed"] = self.output.take()
        if self.output.overflowed and "error" in reply:  # it was printing without end
            reply["error"].update(type=TooSlow.__name__, message="")
        return reply

    def load(self, request: Message) -> Message:
        try:
            if request["notebook"]:
                statements, broken = parse_notebook(request["source"])
            else:
                statements, broken = source.parse(request["source"]), []
        except SyntaxError as error:
            return {"error": describe_syntax(error)}
        except (ValueError, RecursionError, MemoryError) as error:
            return {"error": describe(error)}
        self.folder.bring_all(source.texts_in(statements))
        skipped = self.run(self.prepare(statements), request["seconds"])
        for cell, problem in broken:
            if any(source.defines(cell, name) and name not in self.names for name in request["wanted"]):
                return {"error": describe_syntax(problem)}
            skipped.append(describe_syntax(problem))
        functions = source.functions_in(statements)
        wanted = [name for name in request["wanted"] if name in functions]
        return {
            "skipped": skipped[:10],
            "functions": [name for name, value in self.names.items() if callable(value)],
            "defined": wanted,
            "unwritten": [name for name in wanted if source.is_unwritten(functions[name])],
            "idioms": {name: source.idioms(name, functions) for name in wanted},
        }

    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        return statements

    def run(self, statements: List[ast.stmt], seconds: float) -> List[Message]:
        """Runs the file a statement at a time, so that a bad one spoils no others. Returns their errors."""
        skipped, flags = [], 0
        for statement in statements:
            code = compile(ast.Module([statement], []), FILENAME, "exec", flags, dont_inherit=True)
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= code.co_flags & annotations.compiler_flag
            failure = self.guarded(lambda: exec(code, self.names), seconds).get("error")
            if not failure:
                self.output.adopt()
                continue
            skipped.append({**failure, "line": statement.lineno})
            if failure["type"] == TooSlow.__name__:
                seconds = 0.05  # it may call the same endless function many times
        return skipped

    def handle(self, line: str, loads: Callable[[str], Message]) -> Message:
        request = loads(line)
        if "source" in request:
            return self.load(request)
        if "calls" in request:
            return self.call_all(request)
        arguments = arguments_of(request)
        return self.answer(request, arguments, arguments if request.get("file") else arguments_of(loads(line)))

    def call_all(self, request: Message) -> Message:
        """Gives each result as Python writes it, which is enough to see quickly that a function is right."""
        def work() -> List[str]:
            texts = []
            for call in request["calls"]:
                arguments = arguments_of(call)
                value = self.names[call["function"]](*arguments)
                if call.get("changes"):
                    value = arguments[0]
                marshal.dumps(value)  # refuses an object that only looks like a list or a number
                texts.append(self.output.take() if request["prints"] else repr(value)[:LONGEST_TEXT])
            return texts

        return {"made": self.guarded(work, request["seconds"]).get("value", [])}

    def answer(self, request: Message, arguments: List[Any], original: object) -> Message:
        def work() -> Message:
            returned = self.names[request["function"]](*arguments)
            value = describe_result(request, returned, arguments, request.get("most", MAX_ITEMS))
            return {**value, "mutated": differs(arguments, original)}

        return self.guarded(work, request["seconds"])


def main(path: str, kind: Type[Submission] = Submission) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    # These are our own, whatever the learner's code does to the module json.
    dumps, loads = json.JSONEncoder().encode, json.JSONDecoder().decode

    def send(message: Message) -> int:
        size = replies.write(dumps(message).encode() + b"\n")
        replies.flush()
        return size

    setattr(builtins, "input", refuse_input)
    limit_resources()
    import_as_script(path)
    leave_imports_untimed(lambda importing: send({"importing": importing}))
    submission = kind(path, send)
    for line in map(bytes.decode, requests):
        send(submission.handle(line, loads))
