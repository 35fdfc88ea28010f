"""A class in which each student has one ordinary trouble, and the mark that is fair for each.

By hand: sst is worth 2 and sse 3. None stands for work that needs a person.
"""

import json

from tests.courses import (
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    make_course,
    named,
    notebook,
    stored,
)

SSE = RIGHT["sse"]
WRONG = "def sse(a, b):\n    return 0"
# In place of the answer to sse.
ANSWERS = {
    "right": (SSE, 5),
    "wrong": (WRONG, 2),
    "unclosed_bracket": ("def sse(a, b):\n    return sum((a, b)", 2),
    "warns_under_test": (SSE.replace("return", "import warnings; warnings.warn('w'); return"), 5),
    "endless": ("while True: pass", 2),
    "swallows_the_interrupt": ("while True:\n    try: sum(range(10**6))\n    except: pass", 2),
    "ends_python": ("import os\nos._exit(0)", 2),
    "asks_for_all_memory": ("bytearray(10**15)", 2),
    "line_magic": (f"%matplotlib inline\n{SSE}", 5),
    "timed": (f"%%time\n{SSE}", 5),
    "command": (f"!echo hello\n{SSE}", 5),
}
# In a cell of their own, above the right answer.
SCRATCH = {
    "endless_scratch": "while True: pass",
    "waits_for_typing": "name = input()",
    "prints_200_mb": "for _ in range(200): print('x' * 10**6)",
    "install_fails": "%pip install no-such-package",
}


def _damaged(course):
    """Yields each student, their notebook and their mark."""

    def work(sse=SSE):
        found = filled_in(course, RIGHT | {"sse": sse})
        return found, found["cells"], named(found, "test_sse")

    found, cells, test = work()
    cells.append(test | {"id": "copy"})
    yield "copied_test", found, 5
    found, cells, test = work()
    cells.remove(test)
    yield "deleted_test", found, 5
    found, cells, test = work(WRONG)
    test["source"] = "pass"
    yield "edited_test", found, 2
    found, cells, test = work()
    test["cell_type"] = "markdown"
    yield "test_as_text", found, 5
    found, cells, test = work(WRONG)
    test["metadata"]["tags"] = ["skip-execution"]
    yield "skipped_test", found, 2
    found, cells, test = work(WRONG)
    test["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "All passed"}]
    yield "stale_outputs", found, 2
    found, cells, test = work("raise NotImplementedError()")
    cells.insert(cells.index(test), code(SSE))
    yield "answer_below_the_stub", found, 5
    found, cells, test = work()
    cells.append(code("sum = 0"))
    yield "builtin_rebound_at_the_end", found, 5
    found, cells, test = work()
    yield "no_metadata", found | {"cells": [cell | {"metadata": {}} for cell in cells]}, 5
    without_ids = [{key: cell[key] for key in cell.keys() - {"id"}} for cell in cells]
    yield "older_format", found | {"cells": without_ids, "nbformat_minor": 4}, 5
    yield "own_kernel", found | {"metadata": {"kernelspec": {"name": "conda-env-mine"}}}, 5
    yield "byte_order_mark", "\ufeff" + json.dumps(found), 5
    yield "blank", filled_in(course, {}), 0
    yield "cut_short", json.dumps(found)[:900], None
    yield "empty", "", None
    yield "other_assignment", notebook([answer("n", "n = 1"), graded("t", "assert n")]), None


def troubled_class(root):
    """Makes the course, and returns the fair marks by student."""
    make_course(root, config="c.Execute.timeout = 2")
    handed_in = list(_damaged(root))
    for student, (source, mark) in ANSWERS.items():
        handed_in.append((student, filled_in(root, RIGHT | {"sse": source}), mark))
    for student, source in SCRATCH.items():
        found = filled_in(root, RIGHT)
        found["cells"].insert(6, code(source))
        handed_in.append((student, found, 5))
    for student, content, _ in handed_in:
        hand_in(root, student, content)
    hand_in(root, "renamed", filled_in(root, RIGHT), name="hw (1).ipynb")
    return {"renamed": 5} | {student: mark for student, _, mark in handed_in}


def automatic_marks(root):
    marks = stored(root)
    return {
        path.name: marks[path.name]["test_sst"] + marks[path.name]["test_sse"]
        if path.name in marks
        else None
        for path in (root / "submitted").iterdir()
    }
