"""The ways in which rsq declines. Each message names the cause and the next step."""

# What a shell knows of the cause of a cell's error. It adds each as a line of the traceback.
REFUSED = "The grading machine refused this call."
AFTER_A_COMMAND = "A command had failed before this."
WHILE_DRAWING = "This happened while a figure was drawn."


class CannotRun(Exception):
    """The command cannot do its job. Exit status 1."""


class UnreadableNotebook(CannotRun):
    """One of the instructor's own notebooks is damaged."""


class NeedsAPerson(Exception):
    """One submission cannot be marked automatically. The others go on; exit status 3."""
