"""Why the marking page's request was turned down. Each message is shown to the marker."""


class Refused(Exception):
    """The request makes no sense, and nothing was saved."""


class Stale(Refused):
    """The marker was looking at something that has since changed."""
