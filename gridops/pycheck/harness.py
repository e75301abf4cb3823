"""Runs a learner's functions for Petrilab, which judges the results.

Each line of standard input is a JSON request, answered by one line of standard
output. The learner's code gets neither stream. This guards against accidents,
not against malice.
"""
from __future__ import annotations

import _thread
import ast
import builtins
import copy
import io
import json
import math
import os
import reprlib
import signal
import sys
import traceback
import types
from time import process_time, sleep
from typing import Any, Callable, Dict

Message = Dict[str, Any]

FILENAME = "<submission>"
MAX_MEMORY = 1 << 30
MAX_FILE = 16 << 20
MAX_PRINTED = 20_000
MAX_ITEMS = 60
MAX_DEPTH = 2
REPEAT = 0.05  # seconds between interruptions


# These are not Exceptions, so that "except Exception" lets them through.
class TooSlow(BaseException):
    pass


class AskedForInput(BaseException):
    pass


class Capture(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[:max(MAX_PRINTED - self.tell(), 0)])
        return len(text)

    def close(self) -> None:
        pass


def refuse_input(*_: object) -> str:
    raise AskedForInput


def interrupt(*_: object) -> None:
    raise TooSlow


class Watchdog:
    """Stands in for the timer on Windows, which has none."""

    deadline = math.inf

    def start(self) -> None:
        signal.signal(signal.SIGINT, self.bite)
        _thread.start_new_thread(self.watch, ())

    def watch(self) -> None:
        while True:
            sleep(REPEAT)
            if process_time() > self.deadline:
                _thread.interrupt_main()

    def bite(self, *_: object) -> None:
        if process_time() > self.deadline:  # the call may have ended since
            interrupt()


WATCHDOG = Watchdog()


def set_timer(seconds: float) -> None:
    """Counts processor time, so that a busy computer fails nobody.

    It repeats in case a bare except swallows it. Petrilab has a limit on real
    time too.
    """
    if sys.platform == "win32":
        WATCHDOG.deadline = process_time() + seconds if seconds else math.inf
    else:
        signal.signal(signal.SIGPROF, interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds, REPEAT if seconds else 0)


def limit_resources() -> None:
    if sys.platform == "win32":
        WATCHDOG.start()
    else:
        import resource
        for kind, most in (resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_FSIZE, MAX_FILE), (resource.RLIMIT_CORE, 0):
            try:
                resource.setrlimit(kind, (most, most))
            except (ValueError, OSError):
                pass  # macOS refuses some, and a lower limit may be in force


def describe(error: BaseException) -> Message:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME]
    try:
        message = str(error)[:300]
    except BaseException:
        message = ""
    return {"type": type(error).__name__, "message": message, "line": lines[-1] if lines else 0}


def guarded(work: Callable[[], Any], seconds: float) -> Message:
    """Returns what work returned or raised, and what it printed."""
    printed = Capture()
    sys.stdout, sys.stderr = printed, Capture()
    try:
        try:
            set_timer(seconds)
            reply = {"value": work()}
        finally:
            set_timer(0)
    except BaseException as error:
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
        reply = {"error": describe(error)}
    return {**reply, "printed": printed.getvalue()}


def encode(value: object, depth: int = 0) -> Message:
    """Describes a value of any shape or size in a bounded space."""
    if isinstance(value, list) and depth < MAX_DEPTH and len(value) <= MAX_ITEMS + 100 * (depth == 0):
        items = [encode(item, depth + 1) for item in value]
        rows = [id(item) for item in value if isinstance(item, list)]
        return {"type": "list", "items": items, "shared": len(set(rows)) < len(rows)}
    if isinstance(value, str):
        return {"type": "str", "text": value[:100]}
    try:
        text = reprlib.repr(value)
    except Exception:
        text = "..."
    return {"type": type(value).__name__, "text": text[:300]}


def is_unwritten(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(statement, ast.Pass)
        or isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        or isinstance(statement, ast.Raise) and "NotImplemented" in ast.dump(statement)
        for statement in function.body)


class Submission:
    def __init__(self) -> None:
        self.names: Dict[str, Any] = {}

    def load(self, request: Message) -> Message:
        """Runs the file a statement at a time, so that a bad one spoils no others."""
        try:
            tree = ast.parse(request["source"], FILENAME)
            compile(tree, FILENAME, "exec", dont_inherit=True)  # finds a return outside a function, say
        except SyntaxError as error:
            return {"error": {"type": type(error).__name__, "message": error.msg, "line": error.lineno or 0}}
        except (ValueError, RecursionError, MemoryError) as error:
            return {"error": describe(error)}
        module = sys.modules["submission"] = types.ModuleType("submission")
        self.names = vars(module)
        self.names["__file__"] = request["path"]
        sys.path.append(os.path.dirname(request["path"]))
        skipped, seconds, flags = [], request["seconds"], 0
        for statement in tree.body:
            code = compile(ast.Module([statement], []), FILENAME, "exec", flags, dont_inherit=True)
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= code.co_flags & annotations.compiler_flag
            importing = isinstance(statement, (ast.Import, ast.ImportFrom))
            failure = guarded(lambda: exec(code, self.names), 0 if importing else seconds).get("error")
            if failure:
                skipped.append({**failure, "line": statement.lineno})
                if failure["type"] == "TooSlow":
                    seconds = 0.05  # it may call the same endless function many times
        return {
            "skipped": skipped[:10],
            "functions": [name for name, value in self.names.items() if callable(value)],
            "unwritten": [
                name for name, function in {s.name: s for s in tree.body if isinstance(s, ast.FunctionDef)}.items()
                if is_unwritten(function)],
        }

    def call(self, request: Message) -> Message:
        arguments = request["arguments"]
        if request.get("file"):
            with open(arguments[0], "w", newline="") as file:
                file.write(request["file"])
        original = copy.deepcopy(arguments)

        def work() -> Message:
            value = encode(self.names[request["function"]](*arguments))
            return {**value, "mutated": arguments != original}

        return guarded(work, request["seconds"])


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    setattr(builtins, "input", refuse_input)
    limit_resources()
    submission = Submission()
    for line in requests:
        request = json.loads(line)
        reply = submission.load(request) if "source" in request else submission.call(request)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
