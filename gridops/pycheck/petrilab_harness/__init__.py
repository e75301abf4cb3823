"""Runs a learner's functions for Petrilab, which judges the results.

Each line of standard input is a JSON request, answered by one line of standard
output. The learner's code gets neither stream. This guards against accidents,
not against malice.
"""
from typing import Any, Dict

Message = Dict[str, Any]

# What the learner's file is called in a traceback.
FILENAME = "<submission>"
