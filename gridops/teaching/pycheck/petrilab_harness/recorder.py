"""Records calls of the learner's functions, a step for each line that runs.

A step holds what has changed since the one before, as things stand when its line is
done or calls a helper. Comprehensions and lambdas are part of the line that has them.
"""
from __future__ import annotations

import sys
from time import process_time
from types import FrameType, FunctionType, ModuleType
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from . import FILENAME, Message
from .brief import brief
from .data import TooLarge
from .instrument import Hooks
from .limits import set_timer
from .lists import Lists
from .outline import Outline, Statement
from .output import Output
from .scope import Scope

MOST_DEPTH = 100
MOST_TOUCHES = 500  # in one step
MOST_BYTES = 24 << 20
MOST_SECONDS = 15.0
# Each early step is sent at once, so that it is seen even if the next line never ends.
SENT_AT_ONCE, BATCH = 2000, 200


class Call(Scope):
    def __init__(self, frame: FrameType, statement: Statement) -> None:
        super().__init__()
        self.frame = frame
        self.statement = statement
        self.line = frame.f_lineno
        self.is_new = True
        self.owes_step = True  # its statement has had none yet
        self.is_raising = False


class Recorder:
    def __init__(self, outline: Outline, hooks: Hooks, output: Output, send: Callable[[Message], int]) -> None:
        self.outline, self.hooks, self.output, self.send = outline, hooks, output, send
        self.lists = Lists()
        self.calls: List[Call] = []
        self.globals = Scope()
        self.typed = Scope()
        self.global_names: List[str] = []
        self.touches: List[List[int]] = []
        # The last string that was read from a list, with the number of that list and its index there.
        self.last_string: Tuple[Any, int, int] = (None, 0, 0)
        self.batch: List[Message] = []
        self.steps = self.bytes = self.printed = self.most_steps = self.next_line = 0
        self.seconds = self.deadline = 0.0
        self.error: Optional[BaseException] = None
        self.summary: Message = {}

    def record(self, function: Any, arguments: List[Any], request: Message, names: Dict[str, Any]) -> Any:
        self.most_steps, self.seconds = request["steps"], request["seconds"]
        self.deadline = process_time() + MOST_SECONDS
        self.summary = {"earlier": self.earlier_lists(names)}
        if "changed" in request:
            self.summary["changed"] = self.lists.describe(arguments[request["changed"]])
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + 4)  # for our own calls
        self.hooks.listener = self.touch
        sys.settrace(self.enter)
        try:
            return function(*arguments)
        finally:
            sys.settrace(None)
            self.hooks.listener = None
            sys.setrecursionlimit(limit)

    def earlier_lists(self, names: Dict[str, Any]) -> List[Message]:
        """Finds the lists that outlast a call, in globals and default arguments, with the lines that made them."""
        found = []
        for name, line in self.outline.definitions.items():
            value = names.get(name)
            defaults = value.__defaults__ if type(value) is FunctionType else None
            for item in [value, *(defaults or ())]:
                if type(item) is list:
                    found.append({"value": self.lists.describe(item), "line": line})
        return found

    def touch(self, items: Any, index: int, writes: bool) -> None:
        """Is told of a list, or of a string, which matters if it is a row of one."""
        if len(self.touches) >= MOST_TOUCHES or abs(index) >= 1 << 30:
            return
        string, number, row = self.last_string
        if items is string and not writes:
            self.touches.append([number, index, len(items), 0, row + 1])
        followed = self.lists.known.get(id(items))
        if followed is not None:
            self.touches.append([followed.number, index, len(items), int(writes)])
            if -len(items) <= index < len(items) and type(items[index]) is str:
                self.last_string = items[index], followed.number, index % len(items)

    def enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILENAME or code.co_name.startswith("<"):
            return None
        if self.calls:
            self.finish_step({})
        if len(self.calls) == MOST_DEPTH:
            self.stop("depth")
        if "stopped" in self.summary:
            return None
        self.global_names += [name for name in code.co_names if name not in self.global_names]
        self.calls.append(Call(frame, self.outline.at(frame.f_lineno)))
        return self.follow

    def follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if "stopped" in self.summary:
            return None
        call = self.calls[-1]
        if event == "line":
            self.begin_line(call, frame.f_lineno)
        elif event == "exception":
            self.note_exception(call, argument[1], argument[2])
        elif event == "return":
            self.finish_step({} if call.is_raising else self.ending(call, argument))
            self.calls.pop()
        return self.follow

    def begin_line(self, call: Call, line: int) -> None:
        statement, before = self.outline.at(line), call.statement
        goes_on = statement is before and not call.is_new and (line != call.line or statement.comprehends)
        leaves_with = statement.line < before.line <= statement.with_ends
        call.line = line
        if (goes_on and not statement.is_loop) or leaves_with:
            return
        self.next_line = statement.line
        self.finish_step({})
        call.statement, call.owes_step, call.is_raising = statement, True, False

    def ending(self, call: Call, value: Any) -> Message:
        call.owes_step = True
        how = "end" if not call.statement.returns else "loop" if call.statement.in_loop else "return"
        return {"returned": self.lists.describe(value), "ending": how}

    def note_exception(self, call: Call, error: BaseException, traceback: Any) -> None:
        if type(error) is StopIteration and call.statement.is_loop:  # some Pythons report the end of a generator
            return
        call.is_raising = True
        if error is self.error:
            return
        self.error = error
        variables = {**call.frame.f_globals, **call.frame.f_locals}
        while traceback is not None:  # a comprehension may have a frame of its own
            if traceback.tb_frame.f_code.co_filename == FILENAME:
                variables.update(traceback.tb_frame.f_locals)
            traceback = traceback.tb_next
        names = [name for name in call.statement.names if name in variables and is_data(variables[name])]
        call.owes_step = True
        self.summary["raised"] = {"step": self.steps, "variables": [f"{name} = {brief(variables[name])}" for name in names]}

    def finish_step(self, step: Message) -> None:
        call = self.calls[-1]
        try:
            self.add_changes(step, call)
        except (TooLarge, MemoryError):
            self.stop("size")
            return
        if not step and not call.owes_step:
            return
        step.update(line=call.statement.line, depth=len(self.calls))
        if call.is_new:
            step["function"] = call.frame.f_code.co_name
        if call.statement.is_loop:
            step["loop"] = True
        call.is_new = call.owes_step = False
        self.add_step(step)

    def finish_typed(self, text: str, names: Dict[str, Any], variables: List[str], values: List[Any]) -> None:
        """Adds the step of a statement that the learner typed. It has one value if it is an expression, and else none."""
        if "stopped" in self.summary:
            return
        step: Message = {"typed": text}
        try:
            if values:
                step.update(returned=self.lists.describe(values[0]), ending="return")
            step["variables"] = self.typed.changes(data_among(variables, names), self.lists)
            step["lists"] = self.lists.changes()
        except (TooLarge, MemoryError):
            self.stop("size")
            return
        step["printed"], self.printed = self.output.peek(self.printed)
        self.add_step(step)

    def add_step(self, step: Message) -> None:
        self.batch.append(step)
        self.steps += 1
        if self.steps < SENT_AT_ONCE or len(self.batch) == BATCH or len(step.get("lists", ())) > 20:
            self.flush()
            self.check_limits()
        if self.steps == self.most_steps:
            self.stop("steps")
        if self.lists.should_prune():
            self.lists.prune(self.roots())

    def add_changes(self, step: Message, call: Call) -> None:
        used = data_among(self.global_names, call.frame.f_globals)
        parts: Message = {
            "variables": call.changes(call.frame.f_locals, self.lists),
            "globals": self.globals.changes(used, self.lists),
            "lists": self.lists.changes(),
            "touches": self.touches,
        }
        self.touches = []
        if call.statement.calls:
            parts["printed"], self.printed = self.output.peek(self.printed)
        step.update((key, part) for key, part in parts.items() if part)

    def roots(self) -> Iterator[Any]:
        for scope in [self.globals, self.typed, *self.calls]:
            yield from (sent.item for sent in scope.sent.values())

    def flush(self) -> None:
        batch, self.batch = self.batch, []
        if batch:
            self.bytes += self.send({"steps": batch, "running": self.next_line})

    def check_limits(self) -> None:
        if self.bytes > MOST_BYTES:
            self.stop("size")
        elif process_time() > self.deadline:
            self.stop("time")

    def stop(self, why: str) -> None:
        """Lets the code go on unrecorded, with the time that a check would give it."""
        self.summary.setdefault("stopped", why)
        self.hooks.listener = None
        sys.settrace(None)
        self.flush()
        set_timer(self.seconds)


def data_among(wanted: List[str], names: Dict[str, Any]) -> Dict[str, Any]:
    return {name: names[name] for name in wanted if name in names and is_data(names[name])}


def is_data(value: Any) -> bool:
    return not callable(value) and not issubclass(type(value), ModuleType)
