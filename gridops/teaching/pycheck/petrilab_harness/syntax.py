"""Prints the first syntax error in some code, or null. It runs none of the code, and is run by itself."""
import json
import sys

problem = None
try:
    compile(json.load(sys.stdin), "<submission>", "exec", dont_inherit=True)
except SyntaxError as error:
    problem = {"line": error.lineno or 1, "column": error.offset or 1, "message": error.msg}
except (ValueError, RecursionError, MemoryError):
    pass  # checking the code explains these
print(json.dumps(problem))
