"""Filling in the template of a page that stands alone: one file, no script, no network."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..model.assignment import Assignment
from . import render, wording


def similar_page_path(assignment: Assignment) -> Path:
    """Return the path where `rsq similar` writes by default, and where the report looks."""
    return assignment.course.root / "reports" / f"{assignment.name}-similar.html"


def fill(template: str, **values: Any) -> bytes:
    """Render a template, which is a path within this package and extends pages/document.html."""
    # JSON can hold half of a surrogate pair, which UTF-8 cannot.
    return _templates().get_template(template).render(values).encode(errors="replace")


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=wording.number,
        counted=wording.counted,
        duration=wording.duration,
        lesson=wording.lesson,
        message=wording.message,
        comment=render.comment,
        comment_line=render.comment_line,
        line=render.line,
    )
    return environment
