"""Why the marking page's request was turned down. Each message is shown to the marker."""


class BadRequest(Exception):
    """The request makes no sense, and nothing was saved."""


class Stale(BadRequest):
    """The marker was looking at something that has since changed."""


class Forbidden(BadRequest):
    """The marker's link does not reach that far."""
