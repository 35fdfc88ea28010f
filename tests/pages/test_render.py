import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.feedback.right_answers import right_answer
from autograde.model.handout import Handout
from autograde.model.questions import questions_of, written_text
from autograde.pages import render, wording
from autograde.pages.formulas import formulas
from autograde.pages.headings import question_names
from autograde.pages.setting import Setting
from rsq_helpers.marking import Proof
from rsq_helpers.personal import Options
from tests.courses import HOMEWORK, answer, code, graded, notebook, save, task, text, written
from tests.pages.classes import MARKUP

ELSEWHERE = "https://example.invalid"  # only ever text: nothing here opens a page


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def shown(**data):
    bundle = {kind.replace("_", "/"): value for kind, value in data.items()}
    return render.outputs({"outputs": [{"output_type": "display_data", "data": bundle}]})


@pytest.mark.parametrize(
    ("source", "tag", "content"),
    [
        (r"$\frac{SSR}{SST}$", "mfrac", "SSRSST"),
        (r"so $$\hat y_i < 1$$ holds", "math[display=block]", "y^i<1"),
        (r"$$\begin{aligned} a &= b \\ &= c \end{aligned}$$", "mtr", "a=b"),
        ("\\begin{equation}\na=1\n\\end{equation}", "math", "a=1"),
        (r"$\text{<b>}$", "mtext", "<b>"),
        (r"$\frac{$", "code", r"\frac{"),
        (r"$\def\a{\a\a}\a$", "code", r"\def\a{\a\a}\a"),
        ("from $5 to $10", "p", "from $5 to $10"),
        (r"\\$8 or \$9, `\$x`", "p", r"$8 or $9, \$x"),
        ("2*a + 3*b and x**2 + y**2", "p", "2*a + 3*b and x**2 + y**2"),
        ("**S**um of *squares*", "p", "Sum of squares"),
        ("if x <y and y> z", "p", "if x <y and y> z"),
        ("R<sup>2</sup>", "sup", "2"),
        ("|a|\n|-|\n|7|", "td", "7"),
        (f"![my plot]({ELSEWHERE}/a.png)", "p", "[Picture on the web: my plot]"),
        ("![my plot](lost.png)", "p", "[Picture not shown: my plot]"),
        (r"A 2$\times$2 table", "p", "A 2×2 table"),
        ("|a|b|\n|-|-|\n|$P(A|B)$|given|", "td + td", "given"),
        ("$a_1 * b_2 * c$ and $ x $", "p", "a1*b2*c and x"),
        ("$$x \\tag{1.2} \\label{x}$$", "math", "x(1.2)"),
        (r"$\text{if $x$ is}$", "mi", "x"),
        (
            "\\begin{itemize}\\item a b\\end{itemize}",
            "code",
            r"\begin{itemize}\item a b\end{itemize}",
        ),
        ("    $x<y$", "pre", "$x<y$\n"),
        ("[a](https://example.invalid/$b$)", "a[href$='/$b$']", "a"),
        ("@@0@@ $x$", "p", "@@\u20600@@ x"),
        (r"$\newcommand{\p}[2][q]{#1^#2}\p{3} \p[z]4$", "math", "q3z4"),
        (r"$\def\half#1{{#1}/2}\let\h\half$ $\h y$", "math", "y/2"),
        (r"$\DeclareMathOperator{\V}{Var}\V x$", "mo", "Var"),
        ("half a pair \ud83d", "p", "half a pair ?"),
    ],
)
def test_markdown(source, tag, content):
    assert parsed(render.markdown(source)).select_one(tag).text == content


@pytest.mark.parametrize(
    ("source", "found"),  # as `removeMath` in JupyterLab 4.7 finds them
    [
        ("a$b$c $$d\ne$$", ["$b$", "$$d\ne$$"]),
        ("$a\n\nb$ c$", ["$ c$"]),
        (r"\$a$b$", ["$b$"]),
        (r"$\text{$a$}$", [r"$\text{$a$}$"]),
        ("${a$ b$", ["${a$ b$"]),
        ("`$a` and `$b`\n```\n$c$\n```", []),
        (r"\\(a\\) \(b\) \\[c\\]", [r"\\(a\\)", r"\\[c\\]"]),
        (r"> \begin{align*}$a$\end{align*}", [r"\begin{align*}$a$\end{align*}"]),
        ("$$a$ $b$", []),
    ],
)
def test_mathematics_is_found_where_jupyterlab_finds_it(source, found):
    assert [source[each.start : each.end] for each in formulas(source)] == found


def test_a_macro_serves_the_rest_of_its_notebook_and_no_other():
    setting = Setting([r"$\newcommand{\yh}{\hat{y}}$"])
    assert parsed(render.markdown(r"$\yh_i$", None, setting)).math.text == "y^i"
    assert parsed(render.markdown(r"$\yh$")).math.text == r"\yh"
    assert render.markdown(setting.texts[0]).striptags() == ""


def pictures_in(source, attachments=None, setting=render.ALONE):
    return [each["src"] for each in parsed(render.markdown(source, attachments, setting))("img")]


@pytest.mark.parametrize(
    "source",
    [
        "![](attachment:a%20b.png)",
        "![](<attachment:a b.png>)",
        "<IMG style='width: 30px' src='attachment:a b.png'>",
        "![x][1]\n\n[1]: data:image/png;base64,AAAA",
        '<center><img alt="a > b" src="data:image/png;base64,AAAA"></center>',
        "![](figures/plot.png)",
        "<div>\nLike this:\n</div>\n![](figures/plot.png)",
        "![](./Figures/PLOT.png 'a title')",
        r'<img src="C:\Users\ada\plot.png">',
    ],
)
def test_a_picture_is_shown_however_it_is_given(source, tmp_path):
    save(tmp_path / "figures/plot.png", b"\0\0\0")
    attached = {"a b.png": {"image/png": "AAAA"}}
    assert pictures_in(source, attached, Setting([], [tmp_path])) == ["data:image/png;base64,AAAA"]


def test_a_large_picture_is_shown_but_cannot_be_multiplied():
    address = "data:image/png;base64," + "A" * 2_000_000
    html = parsed(render.markdown(f"*See* ![a][p] ![b][p]\n\n[p]: {address}"))
    assert (html.em.text, [each["src"] for each in html("img")]) == ("See", [address])
    assert "Picture not shown: b" in html.text
    assert parsed(shown(text_html=f'<img src="{address}" width="300">')).img["width"] == "300"


def test_no_picture_comes_from_outside_the_folders_or_from_unreleased_files(tmp_path):
    save(tmp_path / "secret.png", b"key")
    save(tmp_path / "graded/model.png", b"key")
    save(tmp_path / "own/notes.txt", b"text")
    (tmp_path / "own/link.png").symlink_to(tmp_path / "secret.png")
    setting = Setting([], [tmp_path / "own", tmp_path / "graded"], frozenset(["model.png"]))
    names = ["../secret.png", tmp_path / "secret.png", "link.png", "model.png", "notes.txt"]
    source = "".join(f"![]({name})" for name in [*names, "attachment:bad.png"])
    assert pictures_in(source, {"bad.png": {"image/png": '"><script>'}}, setting) == []


@pytest.mark.parametrize(
    ("prompts", "names"),
    [
        (["# Title", "## Sums (2 points)", "## Lines [1.5 marks]"], ["Sums", "Lines"]),
        (["## Sums", "More."], ["Sums (1 of 2)", "Sums (2 of 2)"]),
        (["## One\n### a", "## Two\n### a"], ["One: a", "Two: a"]),
        (["```\n# code\n```", "**Exercise 2.** Write it."], ["Question 1", "Exercise 2"]),
    ],
)
def test_questions_are_named_by_their_headings(prompts, names):
    cells = [text(prompts[0])] if len(prompts) > 2 else []
    for number, prompt in enumerate(prompts[-2:]):
        cells += [text(prompt), written(f"cell-0000000{number}", "")]
    whole = nbformat.from_dict(notebook(cells))
    assert list(question_names(Handout.of("hw", whole, whole)).values()) == names


def test_a_heading_that_starts_with_a_number_is_no_list():
    assert render.line("1. Find *it*") == "1. Find <em>it</em>"


FRAGMENTS = [
    *re.split(r"(?=<)", MARKUP),
    *("$", "$$", r"\text{", r"\href{javascript:x}{", r"\style{color:red}{", "}", "`", "\n\n", '"'),
    *("<math><mtext><table>", "<!--", "-->", "<p style='position:fixed' id=q-a class=total>"),
    *("[a](javascript:x)", "<a href='javascript:x'>", f"<img src='{ELSEWHERE}'>", "<form>", "<b "),
    *("@@0@@", "<code>", '<img alt="', "![", "](a)", r"\def\a{", r"\a"),
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_no_mixture_of_markup_gets_through(source):
    for html in (render.markdown(source), render.line(source), shown(text_html=source)):
        assert html.count("<div") == html.count("</div>")
        for tag in parsed(html).find_all(True):
            assert tag.name not in ("script", "style", "iframe", "meta", "svg", "form")
            assert not {"style", "id", "src", "onload", "onerror"} & tag.attrs.keys()
            assert tag.get("href", ELSEWHERE) == ELSEWHERE
            assert set(tag.get("class", [])) <= {"outputs", "prose", "text"}


def test_hostile_input_cannot_multiply():
    unclosed = "<p>" + "".join(f"<b a={n}>" for n in range(1000)) + "<p>x" * 1000
    assert len(shown(text_html=unclosed)) < 5 * len(unclosed)
    assert "plain words" in shown(text_html="<div>" * 10_001 + "x", text_plain="plain words")
    assert parsed(render.markdown("[" * 50_000)).pre.text == "[" * 50_000
    assert "90,000 more characters are left out" in shown(text_plain="x" * 100_000)


def test_outputs_take_the_best_form_that_is_safe():
    assert parsed(shown(text_html="<table><tr><td>1</table>", text_plain="x")).td.text == "1"
    assert parsed(shown(text_html="<script>draw()</script>", text_plain="A plot")).text == "A plot"
    assert parsed(shown(text_latex="$x^2$", text_plain="x**2")).msup
    assert parsed(shown(image_png=["AAAA\n"], text_plain="<Figure>")).img
    assert shown(application_json={}) == ""


def test_an_error_is_one_line_without_its_traceback():
    error = {"output_type": "error", "ename": "E", "evalue": "\x1b[31ma\n<b>", "traceback": ["in"]}
    assert parsed(render.outputs({"outputs": [error]})).text == "E: a <b>"


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ('why = r"""\n    It is \\sum "all".\n"""  ### SOLUTION', 'It is \\sum "all".'),
        ('why = r"""It is "70%""""', 'It is "70%"'),
        ('why = r"""\nnever closed', "never closed"),
        ('why = r"""\n\n"""\nTyped below.', "Typed below."),
        ('Typed above.\nwhy = r"""\n\n"""', "Typed above."),
        ("# a hint\nwhy = 'It's so.'", "It's so."),
        ('why = r"""\n\n"""', ""),
        ("No string at all.", "No string at all."),
    ],
)
def test_the_prose_of_a_written_answer(source, prose):
    assert written_text(code(source)) == prose


def test_each_question_has_its_prompt_and_its_answer():
    extra = [text("## Next"), answer("a", ""), graded("t1", ""), graded("t2", ""), task("t", "Do")]
    whole = nbformat.from_dict(notebook([*HOMEWORK, *extra, code("work")]))
    questions = questions_of(Handout.of("hw", whole, whole))
    assert [
        (q.slot.name, q.prompts[-1].released[:7], *(a.name for a in q.answers)) for q in questions
    ] == [
        ("test_sst", "Set `ss", "sst"),
        ("test_sse", "Now the", "sse"),
        ("meaning", "What do", "meaning"),
        ("t1", "## Next", "a"),
        ("t2", "## Next", "a"),
        ("t", "Do"),
    ]
    assert [slot.name for slot in questions[0].givens] == ["setup"]
    assert [cell["source"] for cell in questions[-1].answer_cells(whole.cells)] == ["work"]


@pytest.mark.parametrize(
    "following",
    [
        [text("## Next"), code("given"), task("t2", "Do more")],
        [text("Now square it."), code("given"), answer("a", ""), graded("t2", "")],
        [text("Why?"), written("t2", "")],
        [answer("a", ""), graded("t2", "")],
        [text("That is all.")],
    ],
)
def test_a_task_is_not_answered_by_the_next_question(following):
    own = [task("t", "Do"), code(""), text("Explain here."), answer("notes", "")]
    whole = nbformat.from_dict(notebook([*own, *following]))
    question = questions_of(Handout.of("hw", whole, whole))[0]
    whole.cells[1].source, whole.cells[3].source = "work", "more"
    assert [cell["source"] for cell in question.answer_cells(whole.cells)] == ["work", "more"]


def test_a_model_proof_is_in_a_valid_order():
    proof = Proof(Options(["end", "false", "start"]), {"end": ["start"], "start": []})
    assert right_answer(proof) == "1. **C.** start\n2. **A.** end"


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (0.2, "1 second"),
        (90, "1 minute 30 seconds"),
        (86_460, "1 day 1 minute"),
        (180_000, "2 days 2 hours"),
    ],
)
def test_lateness_in_words(seconds, said):
    assert wording.duration(seconds) == said
