"""Answers Petrilab's requests: one to load the file, and then one for each call."""
from __future__ import annotations

import ast
import builtins
import marshal
import os
import sys
import types
from functools import partial
from typing import Any, Callable, Dict, List, Optional, Type

from . import CASES, FILENAME, HARNESS, SCRATCH, Message, source
from .calls import answer_anyway, arguments_of, describe_result, invoke, result_of
from .channel import Channel, discard
from .folder import WorkingFolder
from .guard import guard_files
from .limits import TooSlow, limit_resources, set_timer, watch_imports
from .needs import Needs
from .obstacles import Obstacles
from .output import Output
from .reading import Reading
from .scripts import GivenClasses, compiled, keeping_classes, run_script, with_given
from .surroundings import Sleep, display, evaluate, import_as_script
from .values import MAX_ITEMS, differs

LONGEST_TEXT = 20_000
# The processor time for a statement that a wanted function needs.
NEEDED_SECONDS = 10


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


def decoded(request: Message) -> str:
    """Reads a file that names its own encoding. If that is not true of it, Petrilab's guess stands."""
    text: str = request["source"]
    if "bytes" not in request:
        return text
    from importlib.util import decode_source
    try:
        return decode_source(bytes.fromhex(request["bytes"]))
    except (SyntaxError, ValueError, LookupError):
        return text


class Submission:
    compiler_flags = 0

    def __init__(self, path: str, send: Callable[[Message], int]) -> None:
        self.send = send
        module = sys.modules["submission"] = types.ModuleType("submission")
        self.names: Dict[str, Any] = vars(module)
        self.output = Output(os.path.join(SCRATCH, "printed"))
        self.folder = WorkingFolder(path)
        self.obstacles = Obstacles(self.folder.original)
        self.sleep = Sleep()
        self.text = ""
        self.task: Optional[str] = None  # the exercise's statement, while exceptions are to be explained
        module.__file__ = self.folder.script
        module.__package__ = self.folder.package()
        sys.argv[:] = [self.folder.script]
        import_as_script(self.folder.original, self.folder.path)
        watch_imports(lambda importing: send({"importing": importing}), self.obstacles.note_import)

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
            self.obstacles.note_error(error)
            reply = {"error": self.describe(error)}
        reply["printed"] = self.output.take()
        reply["obstacle"] = self.obstacles.take()
        if self.output.overflowed and "error" in reply:  # it was printing without end
            reply["error"].update(type=TooSlow.__name__, message="")
        return reply

    def describe(self, error: BaseException) -> Message:
        if self.task is None:
            return describe(error)
        from .errors import explain
        return {**describe(error), "explanation": explain(error, self.text, self.task)}

    def load(self, request: Message) -> Message:
        text = self.text = decoded(request)
        reply = {"source": text} if "bytes" in request else {}
        try:
            reading = self.read(text, request)
        except SyntaxError as error:
            return {**reply, "error": describe_syntax(error)}
        except (ValueError, RecursionError, MemoryError) as error:
            return {**reply, "error": describe(error)}
        wanted = request["wanted"]
        needs = Needs(reading.statements, wanted)
        statements = self.statements = needs.to_run(reading.statements)
        self.folder.bring_all(source.texts_in(statements))
        for name, content in request.get("files", {}).items():
            self.folder.put(name, bytes.fromhex(content))
        classes = GivenClasses(self.names)
        for given in request.get("given", []):
            self.guarded(partial(classes.define, given), NEEDED_SECONDS)  # any error shows in its cases
        skipped = self.run(statements, needs, reading, request)
        classes.meet_the_learners_code()
        self.sleep.is_skipped = False
        functions = source.functions_in(statements)
        defined = [name for name in wanted if name in functions]
        unreadable = [{**describe_syntax(error), "functions": [name for name in wanted if source.defines(part, name)]}
                      for part, error in reading.unreadable]
        return {
            **reply,
            "unreadable": sorted(unreadable, key=lambda problem: int(problem["line"])),
            "skipped": skipped[:10] + [error for error in skipped[10:] if error["functions"]][:10],
            "functions": [name for name, value in self.names.items() if callable(value)],
            "defined": defined,
            "unwritten": [name for name in defined if source.is_unwritten(functions[name])],
            "idioms": {name: source.idioms(name, functions) for name in defined},
            "obstacles": self.obstacles.of_functions(needs, reading.unrun, self.names),
            "remembering": needs.remembering,
        }

    def read(self, text: str, request: Message) -> Reading:
        reading = Reading()
        if request["notebook"]:
            reading.add_notebook(text)
        else:
            reading.add_file(text)
        return reading

    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        return statements

    def run(self, statements: List[ast.stmt], needs: Needs, reading: Reading, request: Message) -> List[Message]:
        """Runs the file a statement at a time, so that a bad one spoils no others. Returns their errors."""
        skipped: List[Message] = []
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | self.compiler_flags
        seconds, needed_seconds = request["seconds"], NEEDED_SECONDS
        for statement, prepared in zip(statements, self.prepare(statements)):
            functions = needs.functions_needing(statement)
            if str(statement.lineno) in request["fatal"]:
                self.obstacles.note_left_out(statement, needs)
                skipped.append({**request["fatal"][str(statement.lineno)], "functions": functions})
                continue
            try:
                code = compile(ast.Module([prepared], []), FILENAME, "exec", flags, dont_inherit=True)
            except SyntaxError as error:  # such as a return outside a function
                reading.unreadable.append((f"def {getattr(statement, 'name', '')}", error))
                continue
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= code.co_flags & annotations.compiler_flag
            self.send({"running": statement.lineno})
            reply = self.guarded(lambda: evaluate(code, self.names), needed_seconds if functions else seconds)
            self.obstacles.note_statement(statement, reply, needs)
            if "error" not in reply:
                self.output.adopt()
                continue
            skipped.append({**reply["error"], "line": statement.lineno, "functions": functions})
            if reply["error"]["type"] == TooSlow.__name__:
                seconds = 0.05  # it may call the same endless function many times
                if functions:
                    needed_seconds = request["seconds"]
        return skipped

    def handle(self, line: str, loads: Callable[[str], Message]) -> Message:
        request = loads(line)
        self.task = request.get("explain")
        if "source" in request:
            return self.load(request)
        if "mender" in request:
            return {"made": self.guarded(lambda: self.ask_mender(request), request["seconds"]).get("value", False)}
        if "calls" in request:
            return self.call_all(request)
        arguments = arguments_of(request)
        return self.answer(request, arguments, arguments if request.get("file") else arguments_of(loads(line)))

    def ask_mender(self, request: Message) -> object:
        from .mending import Mender
        if request["mender"] == "list":
            self.mender: Mender = Mender(request["function"], self.statements, self.names)
            return self.mender.list_suspects(request["nearMisses"])
        return self.mender.mend(request["suspect"]) if request["mender"] == "mend" else self.mender.restore()

    def call_all(self, request: Message) -> Message:
        """Gives each result as Python writes it, which is enough to see quickly that a function is right."""
        def text_of(call: Message) -> str:
            arguments = arguments_of(call)
            try:
                value = result_of(call, self.callee(call)(*arguments), arguments)
            except Exception as error:
                self.output.take()
                return "raises " + type(error).__name__
            marshal.dumps(value)  # refuses an object that only looks like a list or a number
            return self.output.take() if request["prints"] else repr(value)[:LONGEST_TEXT]

        return {"made": self.guarded(lambda: list(map(text_of, request["calls"])), request["seconds"]).get("value", [])}

    def callee(self, request: Message) -> Callable[..., Any]:
        """Returns what a case's arguments are given to, all by position."""
        if "script" in request:
            return partial(self.run_script, request["script"], request["given"])
        for name, answer in request.get("answers", {}).items():
            self.names[name] = partial(answer_anyway, answer)
        function: Callable[..., Any] = self.names[request["function"]]
        if "keywords" in request:
            return lambda *arguments: invoke(function, arguments, request["keywords"])
        return function

    def run_script(self, sources: List[str], given: str) -> List[Message]:
        with keeping_classes(self.names):
            return run_script(map(compiled, sources), with_given(self.names, given), self.output, self.describe)

    def answer(self, request: Message, arguments: List[Any], original: object) -> Message:
        def work() -> Message:
            returned = self.callee(request)(*arguments)
            result = result_of(request, returned, arguments)
            value = describe_result(request, returned, result, request.get("most", MAX_ITEMS))
            return {**value, "mutated": differs(arguments, original)}

        return self.guarded(work, request["seconds"])


def main(path: str, kind: Type[Submission] = Submission) -> None:
    channel = Channel()
    setattr(builtins, "input", refuse_input)
    setattr(builtins, "display", display)
    limit_resources()
    submission = kind(path, channel.send)
    guard_files()
    discard(2)  # until here, Petrilab reads it to learn why Python did not start
    channel.send({"made": "ready"})
    for line in map(bytes.decode, channel.requests):
        channel.send(submission.handle(line, channel.loads))
