"""Makes the call of one case, and describes its result."""
from __future__ import annotations

import builtins
import os
from functools import lru_cache
from typing import Any, Callable, Dict, List, Sequence

from . import CASES, FILENAME, Message
from .data import NotData, TooLarge, from_json, to_json
from .values import sketch

# A view is evaluated with these, whatever the learner's code has called its own things.
BUILT_INS = dict(vars(builtins))


class Unviewable:
    """Holds a result that a view cannot be applied to, as sorted cannot be to None."""

    def __init__(self, result: Any) -> None:
        self.result = result


def arguments_of(request: Message) -> List[Any]:
    arguments: List[Any] = from_json(request["arguments"]) if request.get("exact") else request["arguments"]
    if not request.get("file"):
        return arguments
    # The path is whole, since the code may have changed its working folder.
    if not os.path.isdir(CASES):
        os.makedirs(CASES)
    with open(CASES + arguments[0], "w", newline="", opener=without_emptying) as file:
        file.write(request["file"])
        file.truncate()
    return [CASES + arguments[0]]


def without_emptying(path: str, flags: int) -> int:
    """Linux's ext4 sends a file to the disk at once if it is emptied and written again, which takes longer than the call."""
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def invoke(function: Any, arguments: Sequence[Any], keywords: Sequence[str]) -> Any:
    """Passes the last arguments by these names."""
    count = len(arguments) - len(keywords)
    return function(*arguments[:count], **dict(zip(keywords, arguments[count:])))


def answer_anyway(answer: Any, /, *_: object, **__: object) -> Any:
    """Stands in for the solution in a teacher's test of a result, which may ask for the known answer."""
    return from_json(answer)


@lru_cache(maxsize=None)
def viewer(before: str, after: str) -> Callable[[Any], Any]:
    """Turns what an example has around its call, such as "sorted(" and ")", into a function."""
    names: Dict[str, Any] = {"__builtins__": BUILT_INS}
    function: Callable[[Any], Any] = eval(f"lambda result: ({before}result{after})", names)
    return function


def result_of(request: Message, returned: Any, arguments: List[Any]) -> Any:
    result = arguments[request["changed"]] if "changed" in request else returned
    if "view" not in request:
        return result
    try:
        return viewer(**request["view"])(result)
    except Exception as error:
        if is_from_learners_code(error):  # which a generator runs only now
            raise
        return Unviewable(result)


def is_from_learners_code(error: BaseException) -> bool:
    step = error.__traceback__
    while step is not None and step.tb_frame.f_code.co_filename != FILENAME:
        step = step.tb_next
    return step is not None


def describe_result(request: Message, returned: Any, result: Any, most: int) -> Message:
    """Adds the whole of the result for a teacher's exercise, unless it is no plain data and so cannot be right."""
    if "script" in request:
        return {"script": returned}
    data, exact = sketch(result.result if isinstance(result, Unviewable) else result, most), False
    items = result if isinstance(result, list) and isinstance(data, list) else []
    rows = [id(item) for item in items if isinstance(item, list)]
    if request.get("exact"):
        try:
            data, exact = to_json(result), True
        except (NotData, TooLarge):
            pass
    return {"data": data, "exact": exact, "shared": len(set(rows)) < len(rows), "returns": returned is not None}
