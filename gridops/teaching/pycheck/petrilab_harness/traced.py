"""Answers the same requests as main, and records a call if it is asked to."""
from __future__ import annotations

import ast
import copy
from typing import Any, List

from . import Message, main as plain
from .calls import describe_result
from .instrument import Hooks, instrument
from .lists import MOST_ITEMS
from .outline import Outline
from .recorder import MOST_SECONDS, Recorder


class TracedSubmission(plain.Submission):
    def prepare(self, statements: List[ast.stmt]) -> List[ast.stmt]:
        self.outline = Outline(statements)
        self.hooks = Hooks()
        try:
            return instrument(copy.deepcopy(statements))
        except RecursionError:  # so deep an expression is recorded without its reads
            return statements

    def answer(self, request: Message, arguments: List[Any], original: object) -> Message:
        if "steps" not in request:
            return super().answer(request, arguments, original)
        recorder = Recorder(self.outline, self.hooks, self.output, self.send)
        function = self.names[request["function"]]
        # The recorder has a limit of its own. This one is for a single line that never ends.
        seconds = request["seconds"] + MOST_SECONDS * request["patient"]

        def work() -> Message:
            return describe_result(request, recorder.record(function, arguments, request), arguments, MOST_ITEMS)

        reply = self.guarded(work, seconds)
        recorder.flush()
        return {**reply, "recording": recorder.summary}


def main(path: str) -> None:
    plain.main(path, TracedSubmission)
