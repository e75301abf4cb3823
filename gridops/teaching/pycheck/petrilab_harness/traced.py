"""Answers the same requests as main, and records a call, or what the learner has typed, if it is asked to."""
from __future__ import annotations

import ast
import copy
from typing import Any, Callable, List, Tuple

from . import Message, main as plain
from .calls import describe_result, result_of
from .instrument import Hooks, instrument
from .lists import MOST_ITEMS
from .outline import Outline
from .recorder import MOST_SECONDS, Recorder
from .scripts import with_given
from .typed import Typed


class TracedSubmission(plain.Submission):
    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        self.outline = Outline(statements)
        self.hooks = Hooks()
        try:
            return instrument(copy.deepcopy(statements))
        except RecursionError:  # so deep an expression is recorded without its reads
            return statements

    def handle(self, line: str, loads: Callable[[str], Message]) -> Message:
        request = loads(line)
        if "typed" not in request:
            return super().handle(line, loads)
        self.task = request.get("explain")
        try:
            typed = Typed(request["typed"])
        except SyntaxError as error:
            return {"error": plain.describe_syntax(error)}
        except (ValueError, RecursionError, MemoryError) as error:
            return {"error": plain.describe(error)}
        if "steps" not in request:
            return {"made": typed.plain_call(self.names)}
        recorder = self.new_recorder()

        def work() -> Message:
            for name, value in with_given(self.names, request["given"]).items():  # so that any example can be typed
                self.names.setdefault(name, value)
            recorder.record(typed.run, [self.names, recorder], request, self.names)
            return {}

        return self.recorded(work, recorder, request)

    def answer(self, request: Message, arguments: List[Any], original: object) -> Message:
        if "steps" not in request:
            return super().answer(request, arguments, original)
        recorder = self.new_recorder()
        function = self.callee(request)

        def call(*_: object) -> Tuple[Any, Any]:
            """Applies any view too, since a generator runs only then."""
            returned = function(*arguments)
            return returned, result_of(request, returned, arguments)

        def work() -> Message:
            returned, result = recorder.record(call, arguments, request, self.names)
            return describe_result(request, returned, result, MOST_ITEMS)

        return self.recorded(work, recorder, request)

    def new_recorder(self) -> Recorder:
        return Recorder(self.outline, self.hooks, self.output, self.send)

    def recorded(self, work: Callable[[], Message], recorder: Recorder, request: Message) -> Message:
        # The recorder has a limit of its own. This one is for a single line that never ends.
        reply = self.guarded(work, request["seconds"] + MOST_SECONDS * request["patient"])
        recorder.flush()
        return {**reply, "recording": recorder.summary}


def main(path: str) -> None:
    plain.main(path, TracedSubmission)
