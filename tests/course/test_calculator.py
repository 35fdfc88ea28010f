"""The calculator, as lesson 2 first shows it."""

from rsq_helpers import explorers


def test_the_decimal_mark_starts_with_a_visible_choice():
    dropdown = explorers.calculator().widget.controls["decimal_mark"]
    assert dropdown.label == "work it out"
    assert dropdown.value is not None  # JupyterLab shows None as a blank, whatever its label
