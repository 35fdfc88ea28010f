"""A simulated class, with the mark that each student deserves worked out without the judge."""

from .student import Attempt

__all__ = ["Attempt"]
