"""The blocks of docs/writing-questions.md, and the files that an instructor makes of them."""

import re

from tests.courses import REPO, answer, graded, notebook, read_only, save, written

PAGE = (REPO / "docs/writing-questions.md").read_text(encoding="utf-8")
HOMEWORK, WITH_A_KEY = (
    re.findall(r"(?ms)^```python\n# ([^\n]*)\n(.*?)^```", part)
    for part in PAGE.split("\n## Own numbers\n")
)
CELLS = {
    "Autograded answer": answer,
    "Autograder tests": graded,
    "Read-only": read_only,
    "Manually graded answer": lambda name, source, points: written(name, source, points, "code"),
}


def follow(course, assignment, blocks):
    cells, files = [], {}
    for place, source in blocks:
        if place.startswith("source/"):
            files[place] = files.get(place, "") + source
        else:
            kind, name, points = re.fullmatch(r"(.*): (\w+)(?:, (\d+) points?)?", place).groups()
            cells.append(CELLS[kind](name, source.rstrip(), *([int(points)] if points else [])))
    files[f"source/{assignment}/{assignment}.ipynb"] = notebook(cells)
    for path, content in files.items():
        save(course / path, content)
