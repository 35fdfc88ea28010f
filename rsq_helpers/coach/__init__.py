"""The writing coach: finds common faults in a written reading of R². It never sets a mark."""

from .result import Finding, Review
from .review import review_interpretation

__all__ = ["Finding", "Review", "review_interpretation"]
