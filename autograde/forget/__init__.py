"""Removing all that a course holds about one student."""
