"""Runs a lesson's cells for its page. It is installed in the browser's Python."""
