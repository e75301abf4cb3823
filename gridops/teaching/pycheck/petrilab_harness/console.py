"""Runs the learner's file as a script, with a console.

All that it prints goes to standard error, which Petrilab shows as it comes.
For each line of input, Petrilab is asked.
"""
from __future__ import annotations

import ast
import builtins
import io
import os
import sys
import types
from typing import Any, List, Optional

from . import FILENAME, Message, source
from .channel import Channel
from .folder import WorkingFolder
from .guard import guard_files
from .limits import limit_resources, watch_imports
from .main import decoded, describe, describe_syntax, free_memory
from .reading import Reading
from .surroundings import display, evaluate, import_as_script


class Keyboard(io.RawIOBase):
    """Shows each line when the script reads it, so that one which was typed early still follows its prompt."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.unread:
            self.channel.send({"wantsInput": True})
            self.unread = self.channel.receive()["typed"].encode()
            os.write(2, self.unread)
        size = min(len(buffer), len(self.unread))
        buffer[:size] = self.unread[:size]
        self.unread = self.unread[size:]
        return size


def unbuffered(descriptor: int) -> io.TextIOWrapper:
    file = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="\n", write_through=True)


def open_console(channel: Channel) -> None:
    os.dup2(2, 1)
    keyboard = io.TextIOWrapper(io.BufferedReader(Keyboard(channel)), encoding="utf-8")
    for name, stream in ("stdin", keyboard), ("stdout", unbuffered(1)), ("stderr", unbuffered(2)):
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.environ["TERM"] = "xterm"  # so that os.system("clear") sends a code that the console knows


def become_main(folder: WorkingFolder) -> types.ModuleType:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = folder.script
    module.__package__ = folder.package()
    sys.argv[:] = [folder.script]
    import_as_script(folder.original, folder.path)
    return module


def compiled(request: Message, folder: WorkingFolder) -> types.CodeType:
    """Refuses the whole file for one syntax error, as Python does."""
    reading = Reading()
    if request["notebook"]:
        reading.add_notebook(decoded(request))
    else:
        reading.add_file(decoded(request))
    if reading.unreadable:
        raise min((error for _, error in reading.unreadable), key=lambda error: error.lineno or 0)
    folder.bring_all(source.texts_in(reading.statements))
    module = ast.Module(reading.statements, [])
    code: types.CodeType = compile(module, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def lines_leading_to(error: BaseException) -> List[int]:
    """Lists the learner's lines that were running, the outermost first."""
    lines = []
    step = error.__traceback__
    while step is not None:
        if step.tb_frame.f_code.co_filename == FILENAME:
            lines.append(step.tb_lineno)
        step = step.tb_next
    return lines


def explanation_of(error: BaseException, text: str) -> Optional[Message]:
    try:
        from .errors import explain
    except Exception:  # a file beside the script may hide a module that this needs
        return None
    return explain(error, text)


def exit_code(error: SystemExit) -> int:
    if error.code is None:
        return 0
    if isinstance(error.code, int):
        return error.code % 256
    print(error.code, file=sys.stderr)
    return 1


def run(request: Message, folder: WorkingFolder, module: types.ModuleType) -> Message:
    """Returns how the script ended."""
    try:
        evaluate(compiled(request, folder), vars(module))
    except SystemExit as error:
        return {"exitCode": exit_code(error)}
    except BaseException as error:
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            return {"error": describe_syntax(error)}
        if isinstance(error, MemoryError):
            free_memory(error)
        described = {**describe(error), "explanation": explanation_of(error, decoded(request))}
        return {"error": described, "lines": lines_leading_to(error)}
    return {}


def main(path: str) -> None:
    channel = Channel()
    setattr(builtins, "display", display)
    limit_resources()
    folder = WorkingFolder(path)
    module = become_main(folder)
    watch_imports(lambda importing: None, lambda name, error: None)  # which also adapts multiprocessing
    guard_files()
    channel.send({"made": "ready"})
    request = channel.receive()
    open_console(channel)
    channel.send({"ending": run(request, folder, module)})
