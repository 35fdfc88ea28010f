"""Running cells and returning their outputs. No key, gradebook or other student's work is here.

`worker` drives a fork server (`server`), whose children run an IPython `shell` in the `sandbox`.
`kernel` does the same job with a real kernel, and `cluster` sends jobs to workers elsewhere.
"""
