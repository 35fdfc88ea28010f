"""Tell a header from a first point, when the header has digits in it or the point has letters."""

import re

_YEAR = re.compile(r"(19|20)\d\d")
_STARTS_WITH_A_NUMBER = re.compile(r"[~≈<>≤≥(]? ?[-+−]?[$€£¥₹]?[.,]?\d")
_NUMBERED_NAME = re.compile(r"(\d+(st|nd|rd|th)\b|(19|20)\d\d[ _-]+[^\W\d]).*", re.IGNORECASE)
_NAMES_A_COLUMN = re.compile(
    r"""(age | area | athlete | category | city | class | company | country | countries | county
    | date | day | district | dose | entity | group | id | item | label | location | month | name
    | nation | participant | patient | person | place | player | product | province | region
    | sample | school | site | species | state | station | store | student | subject | team | time
    | town | trial | week | year)s?([ _]?(name | code | id))?:?""",
    re.IGNORECASE | re.VERBOSE,
)


def could_be_a_measurement(cell: str) -> bool:
    """Say whether a cell is like "12 apples" or "~5", and not like "1st test" or "2019 sales"."""
    return bool(_STARTS_WITH_A_NUMBER.match(cell)) and not _NUMBERED_NAME.fullmatch(cell)


def heads_the_labels(label: str, others: list[str]) -> bool:
    """Say whether a row's label is a word such as "Country", above labels that are not."""
    return bool(_NAMES_A_COLUMN.fullmatch(label)) and label not in others


def are_years(cells: list[str]) -> bool:
    return all(map(_YEAR.fullmatch, cells))
