"""The check of a question whose solution is its key."""

from collections.abc import Sequence
from functools import partial
from inspect import isfunction
from typing import Any

from ..marking import Outcome, Verdict
from ..marking.answers import read_answer
from ..marking.data import Table, plain
from ..marking.differences import FORMS, form_of
from ..marking.panels import Panel
from ..marking.reading import as_letters, require_attempt
from ..marking.tolerance import Tolerance
from ..marking.verdict import Unmarkable
from ..marking.wording import counted
from ..personal import Options
from .calls import as_arguments, has_hidden_inputs, observe_calls
from .examples import inspect_examples
from .figures import figures_in, is_watched, observe_figures, require_figure, require_in_view
from .session import SelfCheck, ready, run_check, variable

FUNCTION, PLOT, LETTER, LETTERS = "a function", "a plot", "one letter", "letters"
ALL_FORMS = (*dict.fromkeys(FORMS.values()), FUNCTION, PLOT, LETTER, LETTERS)


def answer(
    name: str,
    *,
    decimals: int | None = None,
    rtol: float | None = None,
    atol: float | None = None,
    ordered: bool | None = None,
    options: Sequence[str] | None = None,
    examples: Sequence[tuple[Any, Any]] = (),
    own_work: bool = False,
    form: str | None = None,
) -> Verdict:
    """Check any answer. It is right if it equals what the instructor's solution gives `name`.

    The release fills in `form`, so that a student is told of an answer that has another.
    """
    tolerance = Tolerance(decimals, rtol, atol)
    if form not in (None, *ALL_FORMS):
        raise ValueError(f"form should be one of: {', '.join(ALL_FORMS)}.")
    value = variable(name)
    stated = {"decimals": decimals, "rtol": rtol, "atol": atol, "ordered": ordered}
    if form == FUNCTION or examples or has_hidden_inputs(name) or (not form and isfunction(value)):
        inputs = [as_arguments(each) for each, _ in examples]
        results = [result for _, result in examples]
        observe = partial(observe_calls, name, inputs, own_work, checksums=True)
        inspect = partial(inspect_examples, name, inputs, results, tolerance, ordered)
        check = SelfCheck(name, observe, inspect, about={"form": FUNCTION, **stated})
    elif form == PLOT or is_watched(name) or figures_in(value):
        observe = partial(_observe_plot, name, value, observe_figures(name, value))
        check = SelfCheck(name, observe, _inspect_plot, about={"form": PLOT, **stated})
    elif options is not None:
        inspect = partial(_inspect_letters, Options(options), form)
        about = {"form": LETTERS, "options": list(options), **stated}
        check = SelfCheck(name, lambda: plain(variable(name)), inspect, about=about)
    else:
        inspect = partial(_inspect_value, name, form, ordered)
        check = SelfCheck(name, lambda: plain(variable(name)), inspect, about=stated)
    return run_check(check)


def _observe_plot(name: str, value: Any, panels: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not (is_watched(name) or figures_in(value)):
        require_attempt(value)
        raise Unmarkable(f"{name} should be a plot. After drawing, write: {name} = plt.gca()")
    if figures_in(value) and not panels:
        raise Unmarkable(f"The figure is empty. Set {name} to your plot before plt.show().")
    return require_figure(panels)


def _inspect_plot(panels: list[Any]) -> Verdict:
    panel = Panel.read(panels[-1])
    require_in_view(panel)
    counts = {
        "bar": len(panel.bars),
        "point": sum(map(len, panel.marked)),
        "line": len(panel.joined),
    }
    drawn = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    if not drawn:
        raise Unmarkable("The figure has no bars, lines or points.")
    return ready(f"The figure has {drawn}.")


def _inspect_letters(options: Options, form: str | None, value: Any) -> Verdict:
    letters = as_letters(value, options.letters, count=1 if form == LETTER else None)
    return ready(f"You chose {' '.join(letters)}.")


def _inspect_value(name: str, form: str | None, ordered: bool | None, value: Any) -> Verdict:
    given = read_answer(value, form, ordered)
    if isinstance(given, float) and given != given:
        return Verdict(Outcome.WRONG, f"{name} is nan. Look for a division by zero or a gap.")
    return ready(f"{name} is {_described(given)}.")


def _described(data: Any) -> str:
    if isinstance(data, Table):
        return f"a table of {counted(len(data), 'row')} and {counted(len(data.columns), 'column')}"
    if isinstance(data, list | frozenset | dict):
        return f"{form_of(data)} of {counted(len(data), 'item')}"
    if isinstance(data, float):
        return f"{data:z.10g}"
    text = repr(data) if isinstance(data, str) else str(data)
    return text if len(text) <= 80 else f"{text[:77]}..."
