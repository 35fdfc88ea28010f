"""Makes your own numbers from your student id. Keep this file beside the notebook, unchanged."""

from rsq_helpers.personal import Draw, Options

Pairs = tuple[list[int], list[int]]

# Any spacing with any wobble gives arithmetic that can be done by hand.
_SPACINGS = [
    (-3, -1, 0, 1, 3),
    (-4, -2, 0, 2, 4),
    (-4, -3, 0, 3, 4),
    (-5, -2, 1, 2, 4),
    (-4, -2, -1, 2, 5),
]
_WOBBLES = [
    (-4, 4, 4, -4, 0),
    (-3, 3, -2, -2, 4),
    (-3, 3, 3, -4, 1),
    (-2, 3, 3, 0, -4),
    (-1, -4, 3, 1, 1),
    (-1, 3, -1, 3, -4),
    (0, -1, 2, 3, -4),
    (0, 4, 2, -2, -4),
    (3, -3, 0, 3, -3),
    (4, -4, -3, 2, 1),
    (4, -3, 1, 0, -2),
    (4, 4, -3, -3, -2),
]


def taxi(draw: Draw) -> Pairs:
    km, further = draw.integer(2, 4), draw.one_of([4, 5, 10])
    fare = draw.integer(12, 15)
    return [km, km + further], [fare, fare + draw.integer(further + 2, 2 * further + 1)]


def criterion(draw: Draw) -> Options:
    return draw.options(
        (
            "The number of points that it misses.",
            "The number of points that lie above or below the line, and not exactly on it.",
        ),
        (
            "The sum of the lengths of the vertical gaps.",
            "The sum of the lengths of the vertical gaps, counting every one of them as positive.",
        ),
        (
            "The sum of the squared horizontal gaps.",
            "The sum of the squared horizontal gaps between the points and the line.",
        ),
        (
            "The sum of the squared shortest distances.",
            "The sum of the squared shortest distances from the points to the line.",
        ),
        (
            "The sum of the squared vertical gaps.",
            "The sum of the squared vertical gaps between each of the points and the line.",
        ),
    )


def mornings(draw: Draw) -> Pairs:
    spacing, wobble = draw.one_of(_SPACINGS), draw.one_of(_WOBBLES)
    degrees, drinks, tilt = draw.integer(7, 14), draw.integer(60, 85), draw.integer(2, 3)
    return (
        [degrees + step for step in spacing],
        [drinks - tilt * step + extra for step, extra in zip(spacing, wobble, strict=True)],
    )


def cafe(draw: Draw) -> Pairs:
    """Five mornings, spread out about their means by a factor of the student's own."""
    stretch = draw.integer(1, 3)
    degrees, drinks = (
        [each + (stretch - 1) * (each - sum(row) // len(row)) for each in row]
        for row in mornings(draw)
    )
    return degrees, [each + 15 * (stretch - 1) for each in drinks]


def grassland(draw: Draw) -> tuple[float, int, int]:
    return draw.integer(9, 17) / 20, draw.integer(4, 5), draw.integer(13, 29)


def phones(draw: Draw) -> tuple[int, float, float]:
    return draw.integer(94, 99), -draw.integer(32, 78) / 10, draw.integer(55, 88) / 100
