"""Makes your own numbers from your student id. Keep this file beside the notebook, unchanged."""

from rsq_helpers.personal import Draw, Options

Pairs = tuple[list[int], list[int]]


def applicants(draw: Draw) -> Pairs:
    lowest, step = draw.integer(30, 44), draw.integer(2, 4)
    size, sign = draw.integer(step + 1, step + 7), draw.one_of((-1, 1))
    misses = [way * size * each for way in (sign, -sign, sign) for each in (1, -1, -1, 1)]
    return list(range(40, 100, 5)), [lowest + step * at + miss for at, miss in enumerate(misses)]


def why_lower(draw: Draw) -> Options:
    return draw.options(
        (
            "A smaller sample tends to give a smaller R².",
            "A smaller sample tends to give a smaller R², whichever applicants are in it.",
        ),
        (
            "The line is flatter among the high scorers.",
            "The line is flatter among the high scorers than it is among all twelve.",
        ),
        (
            "The high scorers' audition scores vary less.",
            "The high scorers' audition scores vary less, and so do their fitted marks.",
        ),
        (
            "The line misses the high scorers' marks by more.",
            "The line misses the high scorers' marks by more than it misses the others'.",
        ),
    )


def seedlings(draw: Draw) -> tuple[int, int, float]:
    return draw.integer(2, 5), draw.one_of((7, 9, 11, 13)), draw.one_of((0.6, 0.7, 0.75, 0.8, 0.9))


def flats(draw: Draw) -> Pairs:
    base, step = 10 * draw.integer(12, 18), 5 * draw.integer(5, 9)
    rooms, rents = [], []
    for count, bump in enumerate(draw.shuffled((-8, -3, 4, 7)), 1):
        low, middle = -draw.integer(30, 60), draw.integer(-15, 15)
        rooms += [count] * 3
        rents += [
            base + step * count + bump + off for off in draw.shuffled((low, middle, -low - middle))
        ]
    return rooms, rents


def leaflet(draw: Draw) -> Options:
    return draw.options(
        (
            "It does better, because it has the higher R² of the two.",
            "It does better, since it has the higher R² and so makes the smaller misses.",
        ),
        (
            "It does better, because the chance errors cancel out.",
            "It does better, since averaging has taken the chance errors out of its slope.",
        ),
        (
            "It does as well, as equal groups give the same line.",
            "It does equally well, since the means of equal groups give the same line.",
        ),
        (
            "It does worse, because it rests on fewer points.",
            "It does worse, since four points fix a line less well than twelve points do.",
        ),
    )


def shops(draw: Draw) -> Pairs:
    base, step = draw.integer(8, 20), draw.integer(3, 5)
    rows = list(zip(range(4, 10), draw.shuffled((-2, -1, 0, 0, 1, 2)), strict=True))
    rows += [(7, draw.integer(15, 20)), (draw.integer(20, 25), -step * draw.integer(7, 10))]
    rows = draw.shuffled(rows)
    return [staff for staff, _ in rows], [base + step * staff + off for staff, off in rows]


def tutoring(draw: Draw) -> tuple[Pairs, Pairs]:
    one, other = draw.shuffled([2, 4])
    upper = _pupils(draw, 0, draw.integer(72, 80), one)
    return upper, _pupils(draw, draw.integer(3, 4), draw.integer(38, 46), other)


def _pupils(draw: Draw, hours: int, mark: int, tilt: int) -> Pairs:
    steps = range(4)
    return [hours + k for k in steps], [mark + tilt * k + draw.integer(-1, 1) for k in steps]


def confounder(draw: Draw) -> Options:
    return draw.options(
        (
            "Carpets are rarer among owners, and do not affect blood pressure.",
            "Carpets are rarer in the homes of dog owners, and have no effect on blood pressure.",
        ),
        (
            "Salt raises blood pressure, and owners eat as much as others do.",
            "Salt raises blood pressure, and dog owners eat just as much of it as everyone else.",
        ),
        (
            "Smoking raises blood pressure, and puts people off getting a dog.",
            "Smoking raises blood pressure, and people who smoke are less likely to get a dog.",
        ),
        (
            "Walking lowers blood pressure, and a dog makes people walk more.",
            "Walking lowers blood pressure, and getting a dog makes people walk more than before.",
        ),
    )
