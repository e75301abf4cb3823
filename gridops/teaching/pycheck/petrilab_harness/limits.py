"""Limits on the time and memory of the learner's code."""
from __future__ import annotations

import _thread
import math
import signal
import sys
from time import process_time, sleep
from typing import Any, Callable

from .pools import adapted

MAX_MEMORY = 1 << 30
MAX_FILE = 16 << 20
REPEAT = 0.05  # seconds between interruptions


class TooSlow(BaseException):
    """It is no Exception, so that "except Exception" lets it through."""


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

    def set(self, seconds: float) -> float:
        left = 0 if self.deadline == math.inf else max(self.deadline - process_time(), REPEAT)
        self.deadline = process_time() + seconds if seconds else math.inf
        return left


WATCHDOG = Watchdog()


def set_timer(seconds: float) -> float:
    """Allows so much more processor time, or with 0 any amount, and returns what was left.

    Processor time fails nobody on a busy computer. The timer repeats in case a
    bare except swallows it. Petrilab has a limit on real time too.
    """
    if sys.platform == "win32":
        return WATCHDOG.set(seconds)
    else:
        return signal.setitimer(signal.ITIMER_PROF, seconds, REPEAT if seconds else 0)[0]


def set_last_resort(seconds: float) -> None:
    """Ends Python after so much more processor time, even in a call that the timer cannot interrupt. 0 lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def limit_resources() -> None:
    if sys.platform == "win32":
        WATCHDOG.start()
    else:
        import resource
        signal.signal(signal.SIGPROF, interrupt)
        for kind, most in (resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_FSIZE, MAX_FILE), (resource.RLIMIT_CORE, 0):
            try:
                resource.setrlimit(kind, (most, most))
            except (ValueError, OSError):
                pass  # macOS refuses some, and a lower limit may be in force


def watch_imports(report: Callable[[bool], object], failed: Callable[[str, BaseException], None]) -> None:
    """Stops the timer while a module is first imported, and reports when that begins, ends or fails."""
    # Every way of importing a new module comes through this function, since Python 3.3.
    machinery: Any = sys.modules["_frozen_importlib"]
    find_and_load = machinery._find_and_load
    main_thread = _thread.get_ident()
    importing = False

    def untimed(name: str, *arguments: Any) -> Any:
        nonlocal importing
        if name in sys.modules:
            return find_and_load(name, *arguments)
        if importing or _thread.get_ident() != main_thread:
            return adapted(find_and_load(name, *arguments), name)
        left = set_timer(0)
        importing = True
        report(True)
        try:
            return adapted(find_and_load(name, *arguments), name)
        except Exception as error:
            failed(name, error)
            raise
        finally:
            importing = False
            report(False)
            set_timer(left)

    machinery._find_and_load = untimed
