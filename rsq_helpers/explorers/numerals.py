"""Read numbers as spreadsheets show them, with either decimal mark: 1,234.5 or 1.234,5."""

import re

Column = list[tuple[int, str]]  # each cell with its line number

LARGEST = 1e150  # its square still fits in a float
MEASURE = (
    "%|°[CF]?|[mck]?m[²³]?|[mk]?g|m?[lL]|m?s|secs?|mins?|h|hrs?|hours?|days?|years?|ft|in|mi|lbs?|oz"
    "|mph|km/h|m/s|k?[NJW]|k?Hz|k?Pa|m?[VA]|kcal|kWh"
)
_MEASURED = re.compile(rf"(?<=\d) ?({MEASURE})$")
_CURRENCY = re.compile(r"^([+-]?)(?:[$€£¥₹]|USD|EUR|GBP|Rs\.?) ?| ?(?:[$€£¥₹]|USD|EUR|GBP)$")
_PLAIN = str.maketrans("−–\u00a0\u202f\u2009’．，－", "--   '.,-")
_NUMERAL = {
    mark: re.compile(
        rf"[+-]?(?=\.?\d)"
        # Thousands may be set apart in threes or, as in India, in twos before the last three.
        rf"(\d*|[1-9]\d{{0,2}}([{other} ']\d{{3}})+"
        rf"|[1-9]\d?([{other}]\d\d)+[{other}]\d{{3}})"
        # "1," and ",2" are halves of "1, 2" and "1 ,2", never numbers.
        rf"([{mark}]\d{'*' if mark == '.' else '+'})?([eE][+-]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}


def is_number(cell: str) -> bool:
    return any(_value(cell, mark) is not None for mark in _NUMERAL)


def read_columns(columns: list[Column], decimal_mark: str | None) -> list[list[float]]:
    """Read each column's values. One whose decimal mark does not show follows the other."""
    readings = [_readings(column, decimal_mark or ".,") for column in columns]
    shared = set.intersection(*map(set, readings))
    values = []
    for column, by_mark in zip(columns, readings, strict=True):
        first, *others = [by_mark[mark] for mark in sorted(shared or by_mark)]
        if others and others[0] != first:
            raise ValueError(_two_readings(column, first, others[0]))
        _require_usable(column, first)
        values.append(first)
    return values


def _value(cell: str, mark: str) -> float | None:
    numeral = _CURRENCY.sub(r"\1", _MEASURED.sub("", cell.translate(_PLAIN)))
    if not _NUMERAL[mark].fullmatch(numeral):
        return None
    return float(re.sub(rf"[^\deE+{mark}-]", "", numeral).replace(",", "."))


def _readings(column: Column, marks: str) -> dict[str, list[float]]:
    """Read the column under each decimal mark that suits all of its cells."""
    readings, misfits = {}, []
    for mark in marks:
        values = [_value(cell, mark) for _, cell in column]
        if None in values:
            line, cell = column[values.index(None)]
            misfits.append(f'"{cell}" on line {line} does not have a decimal {_name(mark)}')
        else:
            readings[mark] = [value for value in values if value is not None]
    if not readings:
        raise ValueError(f"{', and '.join(misfits)}. Use one decimal mark throughout.")
    return readings


def _name(mark: str) -> str:
    return "point" if mark == "." else "comma"


def _two_readings(column: Column, one: list[float], other: list[float]) -> str:
    index = next(index for index in range(len(column)) if one[index] != other[index])
    (line, cell), (small, large) = column[index], sorted([one[index], other[index]], key=abs)
    return (
        f'"{cell}" on line {line} could mean {small:g} or {large:g}. '
        'Choose point or comma under "Decimal mark".'
    )


def _require_usable(column: Column, values: list[float]) -> None:
    for (line, cell), value in zip(column, values, strict=True):
        if abs(value) > LARGEST:
            raise ValueError(f"The number on line {line} is too large. Use a larger unit.")
        if _unit(cell) != _unit(column[0][1]):
            raise ValueError(
                f'"{column[0][1]}" on line {column[0][0]} and "{cell}" on line {line} are not '
                "in the same unit. Write the whole column one way, or delete a header."
            )


def _unit(cell: str) -> str:
    found = _MEASURED.search(cell.translate(_PLAIN))
    return re.sub(r"(?<=..)s$", "", found[1]) if found else ""  # 1 hour, 2 hours
