"""Makes your own numbers and shuffles your options. Keep it, unchanged, beside the notebook.

Options are written here in alphabetical order.
"""

from rsq_helpers.personal import Draw, Options

_HOURS = (1, 2, 3, 4, 5)
_WOBBLES = ((-2, -1, 0, 1, 2), (-3, -1, 0, 2, 2), (-2, -2, 1, 1, 2), (-2, -1, -1, 1, 3))


def parcels(draw: Draw) -> tuple[int, int]:
    scale = draw.integer(3, 15)
    return 20 * scale, draw.integer(2, 9) * scale


def units(draw: Draw) -> Options:
    return draw.options("kg", "kg per litre", "kg²", "litres²", "no unit")


def sentence_pieces(draw: Draw) -> tuple[Options, Options, Options]:
    return (
        draw.options(
            "For any parcels at the depot,",
            "For the parcels that were weighed,",
            "For the parcels that will come tomorrow,",
        ),
        draw.options(
            "larger volumes cause P%",
            "the fitted line accounts for P%",
            "the fitted line correctly predicts P%",
            "the residuals are left with P%",
        ),
        draw.options(
            "of the individual parcels' masses.",
            "of the total mass of the parcels.",
            "of the variation in mass about its mean.",
            "of the variation in volume about its mean.",
        ),
    )


def rents(draw: Draw) -> tuple[int, int]:
    scale = 100 * draw.integer(2, 12)
    return draw.integer(14, 21) * scale, 25 * scale


def kiosk(draw: Draw) -> tuple[list[int], list[int], list[float], list[int]]:
    """Hours of sunshine, sales, and the fitted values of two lines."""
    level, step = draw.integer(16, 30), draw.integer(2, 3)
    wobble = [0] * len(_HOURS)
    while not 0 < abs(_lean(wobble)) < 5:
        wobble = draw.shuffled(draw.one_of(_WOBBLES))
    tenths = 10 * step + _lean(wobble)
    return (
        list(_HOURS),
        [level + step * (hours - 3) + off for hours, off in zip(_HOURS, wobble, strict=True)],
        [(10 * level + tenths * (hours - 3)) / 10 for hours in _HOURS],
        [level + 1 + (step + 1) * (hours - 3) for hours in _HOURS],
    )


def _lean(wobble: list[int]) -> int:
    return sum((hours - 3) * off for hours, off in zip(_HOURS, wobble, strict=True))


def routes(draw: Draw) -> tuple[int, int, int, int, int]:
    n = draw.one_of((6, 8, 10, 12))
    part = n * draw.integer(2, 7)
    whole = part * draw.one_of((5, 8, 10, 20)) // 2
    a, b = draw.shuffled((1, draw.one_of((4, 9, 10, 16))))
    return n, a * whole, a * part, b * whole, b * part


def bakery(draw: Draw) -> tuple[list[int], int]:
    """Six temperatures, and the loaves baked each day."""
    return draw.shuffled(range(4, 27))[:6], 10 * draw.integer(6, 18)


def railway(draw: Draw) -> list[tuple[int, float, int]]:
    """The number of trains, R² and SSE, for each of two lines."""
    share, few, many = draw.integer(60, 85) / 100, 5 * draw.integer(4, 8), 50 * draw.integer(7, 12)
    return draw.shuffled(
        [(few, share, few * draw.integer(25, 49)), (many, share, many * draw.integer(7, 12))]
    )


def verdicts(draw: Draw) -> Options:
    return draw.options(
        "It applies the usual reading of R² where the conditions for it fail.",
        "It forgets that R² can be 0 when the points lie on a curve.",
        "It is sound: the conclusion follows.",
        "It mistakes the residual share for R².",
        "It reads R² as a count of correct predictions.",
        "It takes R² as a promise about other data.",
        "It treats an association as a cause.",
    )


def towns(draw: Draw) -> int:
    return draw.integer(56, 79)
