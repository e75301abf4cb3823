"""Lets the pools of multiprocessing work in a confined Python, which can use neither /dev/shm nor a named socket."""
from __future__ import annotations

import sys
from typing import Any, List


def adapted(module: Any, name: str) -> Any:
    """Is given each module when it is first imported."""
    if name == "_multiprocessing" and sys.platform == "linux":
        module.SemLock = UnnamedSemaphores(module.SemLock)
    if name == "multiprocessing" and sys.platform == "linux" and hasattr(module, "context"):
        contexts = module.context
        contexts._default_context._default_context = contexts._concrete_contexts["fork"]  # as before Python 3.14
    return module


class UnnamedSemaphores:
    """Makes Python's own semaphores, but in memory that only this process and its forks share."""

    def __init__(self, kind: Any) -> None:
        self.rebuild, self.SEM_VALUE_MAX = kind._rebuild, kind.SEM_VALUE_MAX
        self.pages: List[object] = []  # which must outlive their semaphores

    def __call__(self, kind: int, value: int, most: int, *_: object) -> Any:
        import ctypes
        import mmap
        page = mmap.mmap(-1, mmap.ALLOCATIONGRANULARITY)
        self.pages.append(page)
        address = ctypes.addressof(ctypes.c_char.from_buffer(page))
        ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), True, value)
        return self.rebuild(address, kind, most, None)
