"""The ways in which rsq declines. Each message names the cause and the next step."""


class CannotRun(Exception):
    """The command cannot do its job. Exit status 1."""


class UnreadableNotebook(CannotRun):
    """One of the instructor's own is damaged."""


class NeedsAPerson(Exception):
    """One submission cannot be marked automatically. The others go on; exit status 3."""
