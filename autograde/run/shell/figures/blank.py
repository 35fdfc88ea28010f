"""A few blank figures and their axes are made before the fork. A notebook is given one of those
when it asks for nothing that would have been made differently."""

from contextlib import suppress
from functools import wraps
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib_inline import backend_inline

FIGURE_DEFAULTS = {"frameon": True, "FigureClass": Figure}  # the rest are None
SPARES = 6


def keep_blank_figures() -> None:
    settings, spare_figures = dict(dict.items(plt.rcParams)), [Figure() for _ in range(SPARES)]
    spare_axes = {figure: Axes(figure, 1, 1, 1) for figure in spare_figures}
    new_manager, add_subplot = backend_inline.new_figure_manager, Figure.add_subplot

    def is_as_made(options: dict[str, Any], defaults: dict[str, Any]) -> bool:
        with suppress(ValueError):  # a setting that holds an array cannot be compared
            is_plain = all(value is defaults.get(name) for name, value in options.items())
            return is_plain and dict.__eq__(settings, plt.rcParams)
        return False

    @wraps(new_manager)
    def new_manager_or_spare(num: int, *args: Any, **options: Any) -> Any:
        size = options.get("figsize")
        others = options | {"figsize": None} if _is_in_inches(size) else options
        if args or not spare_figures or not is_as_made(others, FIGURE_DEFAULTS):
            return new_manager(num, *args, **options)
        figure = spare_figures.pop()
        if size is not None:
            figure.set_size_inches(size)
        return backend_inline.new_figure_manager_given_figure(num, figure)

    @wraps(add_subplot)
    def add_subplot_or_spare(self: Figure, *args: Any, **options: Any) -> Any:
        is_first = self in spare_axes and options.keys() <= {"sharex", "sharey"}
        is_place = all(type(each) in (int, SubplotSpec) for each in args)
        if not (is_first and is_place and is_as_made(options, {})):
            return add_subplot(self, *args, **options)
        place = SubplotSpec._from_subplot_args(self, args or (1, 1, 1))
        axes: Any = spare_axes.pop(self)
        axes.set_subplotspec(place)
        axes._projection_init = Axes, options  # by which pyplot finds it again
        return add_subplot(self, axes)

    backend_inline.new_figure_manager = new_manager_or_spare
    Figure.add_subplot = add_subplot_or_spare  # type: ignore[method-assign, assignment]
    plt.switch_backend(plt.get_backend())  # pyplot keeps its own copy of a backend's functions


def _is_in_inches(size: Any) -> bool:
    return type(size) is tuple and [type(n) in (int, float) and n > 0 for n in size] == [True] * 2
