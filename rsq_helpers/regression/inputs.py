"""Turn what a caller passes into arrays of floats, or say which condition it fails."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

LARGEST = 1e300  # leaves room to add the values up

CONSTANT_OUTCOME = (
    "The outcome is constant: every y is the same, so SST = 0 and R² is undefined. "
    "R² needs at least two different values of y."
)
CONSTANT_PREDICTOR = (
    "The predictor is constant: every x is the same, so the points stand on a vertical line, "
    "which has no slope. Use at least two different values of x."
)


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Copy the values, which must all be real and finite."""
    try:
        given = np.asanyarray(values)
        kind = given.dtype.kind
        numbers = np.array(given, dtype=float, order="F") if kind in "biufO" else None
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must hold only numbers, with none missing and every row the same length."
        ) from error
    if kind in "Mm":
        raise ValueError(
            f"{name} holds dates or times. Convert them to a number of days or seconds."
        )
    if numbers is None:
        raise ValueError(f"{name} must hold real numbers, not text or complex numbers.")
    if hasattr(given, "mask"):
        numbers[np.ma.getmask(given)] = np.nan
    # One quick sum clears ordinary data, since it is finite only if every value is.
    if not np.vdot(numbers, numbers) < LARGEST and not (abs(numbers) <= LARGEST).all():
        row = np.argwhere(~np.atleast_1d(abs(numbers) <= LARGEST))[0, 0]
        raise ValueError(
            f"{name} has a missing (NaN), infinite or enormous value at index {row}. "
            "Leave out that observation, or correct it."
        )
    if kind in "iu" and given.size > 1 and abs(numbers).max() >= 2**53:
        _require_digits_kept(given, numbers, name)
    return numbers


def _require_digits_kept(whole: NDArray, numbers: Floats, name: str) -> None:
    """Floats round whole numbers above 2⁵³. That matters when they lie close together."""
    lost = abs(whole.astype(object) - np.frompyfunc(int, 1, 1)(numbers))
    if np.any(np.max(lost, axis=0) > 1e-9 * np.ptp(numbers, axis=0)):
        raise ValueError(
            f"{name} holds whole numbers with more digits than a float can keep, such as times in "
            "nanoseconds. Subtract the smallest from each of them first."
        )


def as_vector(values: ArrayLike, name: str) -> Floats:
    """Read one number for each observation. A single column, of shape (n, 1), counts."""
    numbers = as_numbers(values, name)
    if numbers.ndim == 0 or numbers.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must have one number for each observation, but its shape is {numbers.shape}."
        )
    if len(numbers) == 0:
        raise ValueError(f"Too few points: {name} is empty.")
    return numbers.ravel()


def as_columns(values: ArrayLike, name: str) -> Floats:
    """Read a table with a row for each observation and a column for each predictor."""
    numbers = as_numbers(values, name)
    if numbers.ndim == 1:
        return numbers[:, np.newaxis]
    if numbers.ndim != 2 or numbers.shape[1] == 0:
        raise ValueError(
            f"{name} must be a list of numbers, or a table with a column for each predictor, "
            f"but its shape is {numbers.shape}."
        )
    return numbers


def require_same_length(**arrays: Floats) -> None:
    (name, first), (other_name, second) = arrays.items()
    if len(first) != len(second):
        sideways = first.shape[1:] == (len(second),)
        advice = (
            "Join predictors with np.column_stack." if sideways else "Give both for every point."
        )
        raise ValueError(
            f"{name} and {other_name} must have the same length, but {name} has length "
            f"{len(first)} and {other_name} has length {len(second)}. {advice}"
        )


def require_points(values: Floats, needed: int) -> None:
    if len(values) < needed:
        raise ValueError(f"Too few points: this needs at least {needed}, but got {len(values)}.")


def require_variation(values: Floats, otherwise: str) -> None:
    # Compare the values, never their spread with 0: three copies of 0.1 do not average to 0.1.
    if values[-1] == values[0] and (values == values[0]).all():
        raise ValueError(otherwise)
