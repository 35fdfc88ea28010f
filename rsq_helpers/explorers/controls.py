"""What a reader can set or press. A notebook and a web page each show these in their own way."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass
class Control:
    label: str
    value: Any
    _: KW_ONLY
    disabled: bool = False


@dataclass
class Slider(Control):
    low: float
    high: float
    step: float
    places: int = 1


@dataclass
class Checkbox(Control):
    value: bool = False


@dataclass
class Menu(Control):
    options: dict[str, str]  # each value, by its label


@dataclass
class TextBox(Control):
    placeholder: str


@dataclass
class Button:
    label: str
    action: Callable[[], None] = lambda: None
