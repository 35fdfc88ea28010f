"""Sphinx's conf.py, but for the course's title. Its sources are the outlines of finished pages."""

import json
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser

LINKS = ("primary", "content", "visited")

source_suffix = {".page": "outline"}
html_theme = "furo"
html_theme_options = {
    f"{mode}_css_variables": {f"color-brand-{part}": blue for part in LINKS}
    for mode, blue in [("light", "#0067a3"), ("dark", "#56b4e9")]
}
html_static_path = [str(Path(__file__).parent / folder) for folder in ("static", "live/static")]
html_css_files = ["site.css", "live/page.css"]
html_js_files = [("site.js", {"defer": "defer"})]
html_favicon = str(Path(__file__).with_name("static") / "icon.svg")
html_copy_source = html_show_copyright = html_use_index = html_scaled_image_link = False
pygments_dark_style = "github-dark-high-contrast"
smartquotes = False  # it would turn the dashes of --force into one


def setup(app: Sphinx) -> None:
    app.add_source_parser(OutlineParser)
    # The page waits for it, or a prediction's result would show before it is folded.
    app.add_js_file("live/page.js", type="module", blocking="render")
    app.connect("html-page-context", _give_captions_a_level, priority=900)  # after the theme


class OutlineParser(Parser):
    supported = ("outline",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        page = json.loads(inputstring)
        trail: list[tuple[int, nodes.Element]] = [(0, document)]
        for part in page["outline"]:
            if "html" in part:
                trail[-1][1].append(_node(part))
                continue
            while len(trail) > 2 and trail[-1][0] >= part["level"]:  # the title holds all the rest
                trail.pop()
            section = nodes.section("", nodes.title("", "", *map(_node, part["parts"])))
            section["ids"] = [part["id"]]
            trail[-1][1].append(section)
            trail.append((part["level"], section))
        for caption, names in page["menu"].items():
            trail[1][1].append(_menu(caption, names))
        if page["menu"]:
            document.settings.env.metadata["index"]["hide-toc"] = "true"


def _node(part: dict[str, str]) -> nodes.Node:
    if "html" in part:
        return nodes.raw("", part["html"], format="html")
    if "href" in part:
        return nodes.reference("", part["text"], refuri=part["href"])
    return nodes.Text(part["text"])


def _menu(caption: str, names: list[str]) -> addnodes.toctree:
    entries = [(None, name) for name in names]
    options = {"glob": False, "hidden": True, "includehidden": False, "maxdepth": -1, "numbered": 0}
    return addnodes.toctree(
        parent="index", caption=caption, entries=entries, includefiles=names, **options
    )


def _give_captions_a_level(
    _app: Sphinx, _page: str, _file: str, context: dict[str, Any], _tree: Any
) -> None:
    menu = context["furo_navigation_tree"]
    context["furo_navigation_tree"] = menu.replace(
        'role="heading"', 'role="heading" aria-level="2"'
    )
