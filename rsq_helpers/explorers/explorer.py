"""What an explorer is: controls, and a function that draws a picture for their values."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rsq_helpers.explorers.controls import Button, Control

if TYPE_CHECKING:
    from rsq_helpers.explorers.widget import ExplorerWidget

RUN_TO_USE = "Run this cell to use the controls."


class View(NamedTuple):
    png: bytes  # empty when there is nothing to draw
    reading: str


class Explorer:
    """An explorer's `view` is what `draw` returns for the value of each named control."""

    def __init__(
        self,
        subject: str,
        draw: Callable[..., View],
        controls: dict[str, Control],
        buttons: Sequence[Button] = (),
    ) -> None:
        self.subject, self.controls, self.buttons, self._draw = subject, controls, buttons, draw
        self.update({})

    def update(self, values: dict[str, Any], pressed: int | None = None) -> None:
        """Set these controls, then press the button with this index, and draw again."""
        for name, value in values.items():
            if not self.controls[name].disabled:
                self.controls[name].value = value
        if pressed is not None:
            self.buttons[pressed].action()
        self.view = self._draw(**{name: control.value for name, control in self.controls.items()})

    @cached_property
    def widget(self) -> "ExplorerWidget":
        from rsq_helpers.explorers.widget import ExplorerWidget  # a web page has no ipywidgets

        return ExplorerWidget(self)

    def __repr__(self) -> str:
        return f"{self.subject} {self.view.reading} {RUN_TO_USE}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.widget._repr_mimebundle_(**options)
