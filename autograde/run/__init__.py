"""Running cells and returning their outputs. No key, gradebook or other student's work is here.

A runner turns a `job` into outputs, and there are four. `forking` forks each notebook's process
from a warm one, inside the `sandbox`. `fresh` starts new processes where there is no safe fork.
`kernel` uses real kernels, and `cluster` sends jobs to other machines.

In the first two, the process runs a `shell`. A `supervisor` sends it cells and enforces the limits,
and `recovery` starts another if a cell brings it down.
"""
