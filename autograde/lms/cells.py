"""Values as they are written into a spreadsheet."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_text(text: str) -> str:
    """A spreadsheet shows this, where it might have run `text` as a formula."""
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def as_number(value: float | None, places: int = 6, decimal_mark: str = ".") -> str:
    if value is None:
        return ""
    return f"{value:z.{places}f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
