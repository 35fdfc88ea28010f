"""Words for a figure, saved beside its picture for readers who cannot see it."""

from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes


@dataclass
class AltText:
    """This stands in as a figure's display hook. IPython adds the picture to what it returns."""

    sentences: list[str] = field(default_factory=list)

    def __call__(self, **_: Any) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
        text = " ".join(self.sentences)
        return {"text/plain": text}, {"image/png": {"alt": text}}


def describe(ax: Axes, sentence: str) -> None:
    """Add a sentence to the alt text of the figure that holds these axes."""
    vars(ax.figure).setdefault("_repr_mimebundle_", AltText()).sentences.append(sentence)
