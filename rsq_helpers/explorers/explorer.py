"""What every explorer shares: controls above a picture, and the picture's reading below it."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets


class View(NamedTuple):
    png: bytes  # empty when there is nothing to draw
    reading: str


class Explorer(widgets.VBox):
    """Calls `draw` with the value of each named control whenever one of them changes."""

    def __init__(
        self,
        subject: str,
        draw: Callable[..., View],
        controls: dict[str, widgets.ValueWidget],
        buttons: Sequence[widgets.Button] = (),
    ) -> None:
        self.subject, self.controls, self.buttons, self._draw = subject, controls, buttons, draw
        self._picture = widgets.Image(layout={"width": "100%", "margin": "0"})
        self._reading = widgets.HTML()
        panel = widgets.Box([*controls.values(), *buttons], layout={"flex_flow": "row wrap"})
        super().__init__([panel, self._picture, self._reading], layout={"max_width": "760px"})
        for control in controls.values():
            control.observe(self.redraw, "value")
        for button in buttons:
            button.on_click(self.redraw)  # runs after the button's own action
        self.redraw()

    def redraw(self, _cause: object = None) -> None:
        self.view = self._draw(**{name: control.value for name, control in self.controls.items()})
        self._picture.value = self.view.png
        self._picture.layout.display = None if self.view.png else "none"
        # An Image widget cannot carry alt text, so a caption says what it shows.
        caption = f"<small>{self.subject}</small><br>" if self.view.png else ""
        reading = f'<span role="status">{escape(self.view.reading)}</span>'
        self._reading.value = f'<p style="line-height: 1.6">{caption}{reading}</p>'

    def __repr__(self) -> str:
        return f"{self.subject} {self.view.reading} Run this cell to use the controls."

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for wherever widgets do not run."""
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        if not self.view.png:
            return bundle, {}
        still = {"image/png": b64encode(self.view.png).decode()}
        return bundle | still, {"image/png": {"alt": repr(self), "width": 760}}


def slider(
    label: str, value: float, low: float, high: float, step: float, places: int = 1
) -> widgets.FloatSlider:
    return widgets.FloatSlider(
        value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=f".{places}f",
        style={"description_width": "90px"},
        layout={"width": "350px"},
    )


def button(label: str, action: Callable[[], None]) -> widgets.Button:
    made = widgets.Button(description=label)
    made.on_click(lambda _: action())
    return made
