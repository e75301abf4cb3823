"""Talks with Petrilab, in lines of JSON."""
from __future__ import annotations

import json
import os

from . import Message


class Channel:
    """Takes over standard input and output, so that the learner's code gets neither. It is open until Python ends."""

    def __init__(self) -> None:
        self.requests = open(os.dup(0), "rb", closefd=False)
        self.replies = open(os.dup(1), "wb", closefd=False)
        # These are our own, whatever the learner's code does to the module json.
        self.dumps = json.JSONEncoder().encode
        self.loads = json.JSONDecoder().decode
        discard(0)
        discard(1)

    def send(self, message: Message) -> int:
        size = self.replies.write(self.dumps(message).encode() + b"\n")
        self.replies.flush()
        return size

    def receive(self) -> Message:
        request: Message = self.loads(self.requests.readline().decode())
        return request


def discard(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)
