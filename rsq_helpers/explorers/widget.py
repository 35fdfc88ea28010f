"""An explorer in a notebook: controls above a picture, and the picture's reading below it."""

from base64 import b64encode
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from rsq_helpers.explorers.controls import Control, Menu, Slider, TextBox
from rsq_helpers.explorers.explorer import RUN_TO_USE, Explorer

# JupyterLab prefers a saved widget to the still picture beside it, and once the kernel has gone it
# shows "model not found". So the output before the widget holds a spare picture, hidden everywhere
# until these rules find that the widget after it has no explorer in it.
_WIDGET = ".lm-Panel.jp-OutputArea-output"
_SWAP_WHEN_DEAD = f"""<style>
.jp-OutputArea-child:has(+ * {_WIDGET}):not(:has(+ * .rsq-explorer)) .rsq-spare
  {{ display: block !important }}
.jp-OutputArea-child:has(.rsq-spare) + :has({_WIDGET}):not(:has(.rsq-explorer)) {{ display: none }}
</style>"""


class ExplorerWidget(widgets.VBox):
    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self.controls = {name: _widget(control) for name, control in explorer.controls.items()}
        self.buttons = [widgets.Button() for _ in explorer.buttons]
        self._picture = widgets.Image(layout={"width": "100%", "margin": "0"})
        self._reading = widgets.HTML()
        inputs = [*self.controls.values(), *self.buttons]
        panel = widgets.Box(inputs, layout={"flex_flow": "row wrap"})
        super().__init__([panel, self._picture, self._reading], layout={"max_width": "760px"})
        self.add_class("rsq-explorer")
        for control in self.controls.values():
            control.observe(lambda _: self._update(), "value")
        for button in self.buttons:
            button.on_click(lambda pressed: self._update(self.buttons.index(pressed)))
        self._show()

    def _update(self, pressed: int | None = None) -> None:
        self._explorer.update({name: each.value for name, each in self.controls.items()}, pressed)
        self._show()

    def _show(self) -> None:
        explorer, (png, reading) = self._explorer, self._explorer.view
        for name, control in explorer.controls.items():
            self.controls[name].disabled = control.disabled
        for shown, button in zip(self.buttons, explorer.buttons, strict=True):
            shown.description = button.label
        self._picture.value = png
        self._picture.layout.display = None if png else "none"
        # An Image widget cannot carry alt text, so a caption says what it shows.
        caption = f"<small>{explorer.subject}</small><br>" if png else ""
        status = f'<span role="status">{escape(reading)}</span>'
        self._reading.value = f'<p style="line-height: 1.6">{caption}{status}</p>'

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Show the live widget, and a still picture for wherever widgets do not run."""
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": repr(self._explorer)}
        png = b64encode(self._explorer.view.png).decode()
        if _is_run_from_an_editor():
            display({"text/html": _SWAP_WHEN_DEAD + self._spare(png)}, raw=True)
        if not png:
            return bundle, {}
        return bundle | {"image/png": png}, {
            "image/png": {"alt": repr(self._explorer), "width": 760}
        }

    def _spare(self, png: str) -> str:
        subject = escape(self._explorer.subject)
        picture = f'<img src="data:image/png;base64,{png}" alt="{subject}" width=760>'
        caption = f"<p>{escape(self._explorer.view.reading)} {RUN_TO_USE}</p>"
        content = picture + caption if png else caption
        return f'<div class="rsq-spare" style="display: none">{content}</div>'


def _is_run_from_an_editor() -> bool:
    """Say whether an editor, which names the cell that it runs, sent the current request."""
    kernel = getattr(get_ipython(), "kernel", None)
    request: dict[str, Any] = getattr(kernel, "get_parent", dict)()
    return "cellId" in request.get("metadata", {})


def _widget(control: Control) -> widgets.ValueWidget:
    shared = {"value": control.value, "description": control.label}
    match control:
        case Slider():
            return widgets.FloatSlider(
                min=control.low,
                max=control.high,
                step=control.step,
                readout_format=f".{control.places}f",
                style={"description_width": "90px"},
                layout={"width": "350px"},
                **shared,
            )
        case Menu():
            return widgets.Dropdown(
                options=control.options,
                style={"description_width": "initial"},
                layout={"width": "210px"},
                **shared,
            )
        case TextBox():
            return widgets.Textarea(
                placeholder=control.placeholder,
                rows=7,
                continuous_update=False,
                layout={"width": "380px"},
                **shared,
            )
    return widgets.Checkbox(**shared)
