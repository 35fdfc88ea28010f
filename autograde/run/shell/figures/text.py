"""FreeType hints a label's letters afresh to measure it, to arrange it and to draw it.

Plain text's size and arrangement rest on so little that they are kept, even across a fork.
"""

from collections.abc import Hashable
from functools import wraps
from types import SimpleNamespace
from typing import Any, cast

from matplotlib import rcParams
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from .layout import remembering

SETTINGS = ("font.enable_last_resort", "text.hinting", "text.hinting_factor", "text.kerning_factor")
COMMON_STEPS = (0.1, 0.25, 1, 2, 2.5, 5, 10, 25, 50, 100, 250, 500)  # between ticks
PLAIN: set[type] = {Text}  # a subclass may depend on more
MOST_KEPT = 10_000

_layouts: dict[Hashable, Any] = {}
_arrangements: dict[Hashable, list[tuple[int, float, float]]] = {}


def remember_text() -> None:
    lay_out = vars(Text)["_get_layout"]

    @wraps(lay_out)
    def recall(text: Text, renderer: Any) -> Any:
        is_plain = type(renderer) is RendererAgg and "$" not in text.get_text()
        if not is_plain or text.get_usetex() or not (style := _style_of(text)):
            return lay_out(text, renderer)
        key = style, _face(renderer, text.get_fontproperties())
        layout = _layouts.get(key) or lay_out(text, renderer)
        if len(_layouts) < MOST_KEPT:
            _layouts[key] = layout
        return layout

    Text._get_layout = recall  # type: ignore[attr-defined]


def remember_letters() -> None:
    kind: Any = RendererAgg
    prepare = kind._prepare_font
    if hasattr(FT2Font, "_layout"):  # from matplotlib 3.11, which draws letter by letter
        kind._prepare_font = lambda self, prop: _SizedFont(prepare(self, prop), _face(self, prop))


@remembering
def learn_common_labels() -> None:
    """Lay out the commonest tick labels ahead, in the usual font."""
    axes, renderer = Figure().add_subplot(), RendererAgg(1, 1, rcParams["figure.dpi"])
    ticks = [axis.majorTicks[0].label1 for axis in (axes.xaxis, axes.yaxis)]
    numbers = {step * count for step in COMMON_STEPS for count in range(-5, 21)}
    for label in {f"{n:g}" for n in numbers} | {f"{n:.1f}" for n in numbers if abs(n) < 30}:
        for tick in ticks:
            tick.set_text(label.replace("-", "−"))
            tick.get_window_extent(renderer)
        ticks[0].draw(renderer)


def _style_of(text: Any) -> Hashable | None:
    """Gather all that decides a text's layout but the font, or None if its neighbours do too."""
    if text.get_wrap() or type(text) not in PLAIN:
        return None
    style = text.get_parse_math(), text._linespacing, text.figure.dpi
    place = text._horizontalalignment, text._verticalalignment, text._multialignment
    return text.get_text(), *style, *place, text.get_rotation_mode(), text.get_rotation()


def _face(renderer: RendererAgg, prop: FontProperties) -> Hashable:
    """Gather all that decides the shapes of the letters."""
    settings = map(cast(dict[str, Any], rcParams).get, SETTINGS)
    files = fontManager._find_fonts_by_props(prop)
    return prop.get_size_in_points(), renderer.dpi, *files, *settings


class _SizedFont:
    """A font, for one label."""

    def __init__(self, font: Any, face: Hashable) -> None:
        self._font, self._face = font, face

    def __getattr__(self, name: str) -> Any:
        return getattr(self._font, name)

    def _layout(self, text: str, **options: Any) -> Any:
        key = text, self._face, *options.items()
        if key not in _arrangements:
            items = self._font._layout(text, **options)
            has_all = all(item.ft_object is self._font and item.glyph_index for item in items)
            if not has_all or len(_arrangements) > MOST_KEPT:
                return items
            _arrangements[key] = [(item.glyph_index, item.x, item.y) for item in items]
        font = SimpleNamespace(
            set_size=lambda *_: None,  # it has that size, and setting it restarts the hinting
            _set_transform=self._font._set_transform,
            _render_glyph=self._font._render_glyph,
        )
        return [
            SimpleNamespace(ft_object=font, glyph_index=glyph, x=x, y=y)
            for glyph, x, y in _arrangements[key]
        ]
