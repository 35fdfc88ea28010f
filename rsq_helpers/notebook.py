"""The running notebook: its variables, and which of them come from the student's own numbers."""

import sys
from contextlib import ExitStack
from functools import cache
from typing import Any

from .statements import statements_of

NO_ID = (
    "Type your student id at the top of the notebook, then run every cell from there. "
    "Your numbers and options stay hidden until you do."
)


def variables() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def shell() -> Any:
    """Return IPython's shell, or None outside a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def personal_names() -> set[str]:
    """List the variables that were worked out from `Personal`, going by the cells run so far."""
    personal = {"Personal"}
    for source in variables().get("_ih", ()):
        for each in statements_of(source):
            made = each.sets - each.imports
            personal = personal | made if each.uses & personal else personal - made
    return personal


class OutputHider:
    """While the id is blank, a cell that uses own numbers runs, but shows only how to get them.

    So Run All reaches the end, and nobody works on numbers that are not theirs.
    """

    def __init__(self, ipython: Any) -> None:
        self._is_blank = False
        self._undo = ExitStack()
        self._hidden: Any = None
        ipython.events.register("pre_run_cell", self._before_cell)
        ipython.events.register("post_run_cell", self._after_cell)

    def follow(self, student_id: str) -> None:
        self._is_blank = not student_id
        self._show()
        if self._is_blank:
            self._hide()

    def _before_cell(self, cell: Any) -> None:
        personal = personal_names() if self._is_blank else set()
        if personal and any(each.uses & personal for each in statements_of(cell.raw_cell)):
            self._hide()

    def _after_cell(self, _: object) -> None:
        if self._show():
            print(NO_ID)

    def _hide(self) -> None:
        from IPython.utils.capture import capture_output

        self._hidden = self._undo.enter_context(capture_output(stderr=False))
        # As a cell starts, the trap would put back the hook that shows its last line's value.
        trap = shell().display_trap
        self._undo.callback(setattr, trap, "hook", trap.hook)
        trap.hook = sys.displayhook

    def _show(self) -> bool:
        """Stop hiding output, and say whether any was hidden."""
        hidden, self._hidden = self._hidden, None
        self._undo.close()
        return bool(hidden and (hidden.stdout or hidden.outputs))


hider_of = cache(OutputHider)  # one for each shell
