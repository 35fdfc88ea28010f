"""Shuffles your options. Keep it, unchanged, beside the notebook.

Options are written here in alphabetical order.
"""

from rsq_helpers.personal import Draw, Options


def meaning(draw: Draw) -> Options:
    return draw.options(
        "The line accounts for 80% of the variation in their heights.",
        "The line gives the right height for 80% of these trees.",
        "The line leaves 80% of the variation in their heights unexplained.",
    )


def misses(draw: Draw) -> Options:
    return draw.options(
        "It is about 16% as large.",
        "It is about 40% as large.",
        "It is about 84% as large.",
    )


def cause(draw: Draw) -> Options:
    return draw.options(
        "These data cannot tell us, though the fit is close.",
        "They would rise, because R² is so high.",
        "They would rise, because so many firms were studied.",
    )


def shape(draw: Draw) -> Options:
    return draw.options(
        "About 95% of the points lie on the line.",
        "The trend could still be curved.",
        "The trend must be straight.",
    )


def zero(draw: Draw) -> Options:
    return draw.options(
        "The line passes through none of the points.",
        "The line that fits best is perfectly flat.",
        "The two have nothing to do with each other.",
    )


def two_fits(draw: Draw) -> Options:
    return draw.options(
        "The first line is steeper than the second line is.",
        "The first line leaves a smaller share of its variation.",
        "The first line typically misses by fewer litres than the second.",
    )


def units(draw: Draw) -> Options:
    return draw.options(
        "It falls, as the misses are larger numbers.",
        "It rises, as there is more variation to account for.",
        "It stays the same, as the sums all grow alike.",
    )


def new_cases(draw: Draw) -> Options:
    return draw.options(
        "It is sure to be close to the first score.",
        "It may be far lower, and even below 0.",
        "It may be far lower, but never below 0.",
    )


def more_columns(draw: Draw) -> Options:
    return draw.options(
        "It shows little, as useless columns could do the same.",
        "It shows that the bigger model will predict new cases better.",
        "It shows that the new columns hold real information.",
    )


def low(draw: Draw) -> Options:
    return draw.options(
        "R² is too low for the course to be of any use.",
        "The course may still be well worth offering.",
        "The course works for only 5% of people.",
    )


def small_study(draw: Draw) -> Options:
    return draw.options(
        "R² must be about 0.3 among all cyclists too.",
        "The study is too small to settle the matter.",
        "There is no relation between the two.",
    )


def averages(draw: Draw) -> Options:
    return draw.options(
        "It would be higher, as there are more points.",
        "It would be lower, as individuals differ far more.",
        "It would be the same, as it uses the very same data.",
    )
