"""Prints the first syntax error in standard input, as JSON. It runs none of the code, and is run by itself."""
import json
import sys

try:
    compile(sys.stdin.buffer.read().decode(), "<submission>", "exec", dont_inherit=True)
except SyntaxError as error:
    print(json.dumps({"line": error.lineno or 1, "column": error.offset or 1, "message": error.msg}))
except (ValueError, RecursionError, MemoryError):
    pass  # checking the code explains these
