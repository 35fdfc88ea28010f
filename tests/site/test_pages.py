"""How lessons read on the site. One small course has them all, and its pages are built once."""

import base64
import io
from datetime import datetime
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from autograde.model.course import Course
from autograde.record.due_dates import save_due_date
from autograde.record.gradebook import open_gradebook
from autograde.record.late_policy import Policy, save_policy
from autograde.site.contents import read_contents
from autograde.site.pages import build_pages
from autograde.site.pyodide import makers_release
from tests.courses import code, notebook, save, text

Image.new("RGB", (40, 20)).save(_file := io.BytesIO(), "png")
PNG = base64.b64encode(_file.getvalue()).decode()
CALCULATING = "from rsq_helpers import explorers\nexplorers.calculator()"


def giving(*outputs, tags=()):
    return code("show()") | {"outputs": list(outputs), "metadata": {"tags": list(tags)}}


def shown(data):
    return giving({"output_type": "display_data", "data": data, "metadata": {}})


def printed(*pieces):
    return giving(*({"output_type": "stream", "name": "stdout", "text": each} for each in pieces))


# Each is a cell, a selector, and the text of what that selects.
READINGS = [
    ("about 70\n% of it", "p", "about 70 % of it"),
    ("It is\n$$\na = b\n- c\n$$\nhere", ".formula math", "a=b−c"),
    ("\\begin{cases}\n1 & x\n\\end{cases}", "mtr", "1x"),
    ('<div class="alert">\nSee $R^2$.\n</div>', ".alert msup", "R2"),
    ("|a|b|\n|-|-|\n|$|y|$|absolute|", "td + td", "absolute"),
    (r"\\$8 and \\$30", "p", "$8 and $30"),
    ("{note}`a` and (b)=\n+++\n:::", "p", "{note}a and (b)= +++ :::"),
    ("<figure><figcaption>A cloud</figcaption></figure>", "figcaption", "A cloud"),
    ('<span style="color: red">hot</span>', "span[style*=red]", "hot"),
    ("<style>p {}</style><b>bold", "b", "bold"),
    ("See https://example.invalid/a.", "a[href$='/a']", "https://example.invalid/a"),
    ("- [x] done", "li", "☑ done"),
    ("```python\nif x: y\n```", ".highlight .k", "if"),
    ("## A *b* $c$ [d](https://example.invalid)", "h2 em", "b"),
    ("word " * 5000 + "**end**", "strong", "end"),
    (shown({"text/markdown": "|a|\n|-|\n|$b_1$|", "text/plain": "no"}), "td math", "b1"),
    (shown({"text/latex": r"$\displaystyle x^2$", "text/plain": "no"}), "msup", "x2"),
    (shown({"text/html": "<table><tr><td>7", "image/png": PNG}), ".html td", "7"),
    (shown({"application/json": {"a": 1}, "text/plain": "no"}), ".cell_output", '{ "a": 1 }'),
    (printed("10%\r", "99%\n", "\x1b[1m<done>\x1b[0m"), ".printed", "99% <done>"),
    (giving(tags=["hide-input"]), "details .cell_input", "show()"),
]
LINKS = {
    "[a](#Least-squares-&-$R^2$)": "#least-squares-r2",
    "[a](other%20one.ipynb#Über-uns)": "other one.html#über-uns",
    '<a href="./other one.ipynb#mark">a</a>': "other one.html#mark",
    '<a href="data/a&amp;b.csv">a</a>': "lite/files/data/a&b.csv",
    "[a](README.md)": "index.html",
    "[a](../release/hw/hw.ipynb)": "assignments/hw.html",
    "[a](../docs/a.md#part-two)": "manual/a.html#part-two",
    '<center><img src="img/caf%C3%A9 1.png"></center>': "lite/files/img/café 1.png",
}
FAULTS = {
    "the link lost.ipynb is not on the site": text("[a](lost.ipynb)"),
    "the link ../source/key.py is not on the site": text("[a](../source/key.py)"),
    "the link #Nowhere names no heading": text("[a](#Nowhere)"),
    "the picture lost.png is not on the site": text('<img src="lost.png">'),
    "the picture attachment:a.png is not on the site": text("![](attachment:a.png)"),
    r"the formula \frac{ is shown as it was typed": text(r"$\frac{$"),
    "(application/vnd.plotly.v1+json)": shown({"application/vnd.plotly.v1+json": {}}),
    "(application/vnd.jupyter.widget-view+json)": shown(
        {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "IntSlider()"}
    ),
    "drawn by a script": shown({"text/html": "<div></div><script>draw()</script>"}),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    lessons = {
        **{f"r{n}": [text(c) if isinstance(c, str) else c] for n, (c, *_) in enumerate(READINGS)},
        "links": [*map(text, LINKS), text("## Least squares & $R^2$")],
        "faults": list(FAULTS.values()),
        "other one": [text('## Über uns\n<a name="mark"></a>\n# A second title')],
        "figure": [shown({"text/html": "<script>draw()</script>", "image/png": PNG})],
        "older": [code(CALCULATING)],
    }
    save(root / "course/rsq_helpers/explorers/explorer.py", "import ipywidgets")
    for name, cells in lessons.items():
        save(root / f"course/{name}.ipynb", notebook([text("# Title"), *cells]))
    save(root / "course/README.md", '<center><h1>Tides &amp; "waves"</h1></center>\n\nWelcome.')
    save(root / "release/hw/hw.ipynb", notebook([text("# Sums\n*Ten minutes*")]))
    save(root / "README.md", "[B](docs/b.md) [A](docs/a.md)")
    save(root / "docs/a.md", "# A\n[key](../source/key.py) ![x](x.png)\n## Part two")
    for name in ("course/data/a&b.csv", "course/img/café 1.png", "source/key.py"):
        save(root / name, "")
    for name in ("docs/b.md", "docs/x.png", "docs/marks.csv"):
        save(root / name, "")
    with open_gradebook(course := Course(root)) as gradebook:
        gradebook.add_assignment("hw")
        gradebook.add_notebook("hw", "hw")
        save_due_date(gradebook, "hw", datetime(2027, 7, 1, 3, 59))
        save_policy(gradebook, "hw", Policy(timezone="America/New_York"))
        gradebook.db.commit()
    site = root / "site"
    contents = read_contents(course)
    return site, build_pages(contents, makers_release(), root / "docs", root / "work", site)


@pytest.fixture(scope="module")
def page(built):
    return lambda name: BeautifulSoup((built[0] / f"{name}.html").read_bytes(), "html.parser")


@pytest.mark.parametrize("number", range(len(READINGS)))
def test_a_cell_reads_as_it_does_in_jupyterlab(page, number):
    _, selector, words = READINGS[number]
    article = page(f"r{number}").article
    article.select_one(".actions").decompose()
    assert " ".join(article.select_one(selector).text.split()) == words


def test_links_and_pictures_lead_to_their_place_on_the_site(page):
    tags = page("links").select("article p:not(.actions) > a, article img")
    assert [unquote(tag.get("href") or tag["src"]) for tag in tags] == list(LINKS.values())
    assert page("links").find(id="least-squares-r2").h2
    assert page("other one").find(id="über-uns").h2


def test_the_build_names_each_fault_and_no_other(built, page):
    faults = [fault for fault in built[1] if not fault.startswith("older.ipynb: ")]
    assert all(fault.startswith("faults.ipynb: ") for fault in faults)
    assert len(faults) == len(FAULTS)
    assert not [wanted for wanted in FAULTS if wanted not in "\n".join(faults)]
    assert len(page("faults").select(".cell_output .note")) == 3


def test_an_older_copy_of_the_helpers_leaves_explorers_still_and_says_why(built, page):
    (fault,) = [fault for fault in built[1] if fault.startswith("older.ipynb: ")]
    assert "course/rsq_helpers is from an older rsq" in fault
    assert not page("older").select(".explorer") and not (built[0] / "tools").exists()


def test_a_figure_becomes_a_file_and_the_lessons_thumbnail(built, page):
    figure = page("figure").select_one(".cell_output img")
    assert (figure["width"], figure["height"]) == ("40", "20")
    assert (built[0] / figure["src"]).read_bytes() == base64.b64decode(PNG)
    assert (built[0] / page("index").select_one(".card img")["src"]).is_file()


def test_the_site_takes_its_title_and_lists_each_page_once(page):
    front = page("index")
    assert front.title.text == 'Tides & "waves"'
    menu = [link["href"] for link in front.select(".sidebar-tree a")]
    assert len(menu) == len(set(menu))
    assert menu[-4:] == [
        "assignments/hw.html",
        "help/students.html",
        "manual/b.html",
        "manual/a.html",
    ]
    assert {each["aria-level"] for each in front.select("[role=heading]")} == {"2"}


def test_an_assignment_shows_its_due_date_in_the_courses_time_zone(page):
    assert page("assignments/hw").select_one(".due").text == "Due Wed 2027-06-30 23:59 EDT."
    assert "Sums Ten minutes Due Wed" in " ".join(page("index").select(".card")[-1].text.split())


def test_the_manual_brings_its_pictures_and_links_to_nothing_outside_the_site(built, page):
    assert {path.name for path in built[0].glob("manual/*")} == {"a.html", "b.html", "x.png"}
    paragraph = page("manual/a").article.p
    assert (paragraph.text.strip(), paragraph.a, paragraph.img["src"]) == ("key", None, "x.png")
