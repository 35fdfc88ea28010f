"""Running each notebook in a fork of a warm interpreter, on Linux.

`runner`, `client` and `process` are the grader's side. `server` and `slot` are the other.
"""
