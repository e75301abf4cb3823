"""Runs a learner's functions for Petrilab, which judges the results.

Each line of standard input is a JSON request, answered by one line of standard
output. The learner's code gets neither stream. This guards against accidents,
not against malice: the right answers are never sent here, and other people's
code is confined from outside.
"""
import os
from typing import Any, Dict

Message = Dict[str, Any]

# What the learner's file is called in a traceback.
FILENAME = "<submission>"

HARNESS = os.path.dirname(__file__)
SCRATCH = os.path.dirname(HARNESS)
# The folder of the file that a function is given to load.
CASES = os.path.join(SCRATCH, "case", "")
