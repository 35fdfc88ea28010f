"""The shell's shortcuts give the very pixels that a real kernel does."""

import base64
import io
import sys

import pytest
from PIL import Image
from traitlets.config import Config

from autograde.run.job import Code, Job, Setup
from autograde.run.kernel import KernelRunner
from tests.courses import shells

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fork server is Linux's")

START = """
import matplotlib.pyplot as plt, numpy as np, pandas as pd, seaborn as sns
x = np.arange(1, 31)
table = pd.DataFrame({"x": x, "y": np.sin(x) * x, "kind": ["one", "two", "three"] * 10})
"""
# The kernel runs them all in one notebook, and the shell each as a notebook's first figure too.
KEEP = "plt.close(plt.figure())\nsettings = plt.rcParams.copy()"
RESTORE = "plt.rcParams.update(settings)"
FIGURES = [
    "plt.scatter(x, x * 3); plt.plot(x, 90 - x); plt.xlabel('hours'); plt.ylabel('a\\nscore')",
    "plt.plot([1, 2], label='a long label'); plt.legend(loc='upper left', bbox_to_anchor=(1.2, 1))",
    "plt.plot(x); plt.text(45, -9, 'outside', rotation=30, bbox={}); plt.figtext(-0.2, 1.1, 'far')",
    "f, a = plt.subplots(figsize=(3, 7)); a.plot(x, label='x'); f.legend(loc='lower right')",
    "plt.imshow([[1, 2], [3, 4]]); plt.colorbar(); plt.suptitle('high', y=1.1)",
    "plt.plot(x); a = plt.gca(); a.set_aspect(4); plt.figtext(3, 1, 'x', transform=a.transAxes)",
    "a = plt.subplots(1, 2, sharey=True)[1]; a[0].plot(x); a[1].set_aspect(9); a[1].set_title('t')",
    "plt.plot(x, x * 99); plt.axis('equal')",
    "plt.semilogy([1, 1e6]); plt.twinx().bar([0], [1]); plt.title('$R^2$')",
    "plt.plot([1e9, 1e9 + 1]); plt.annotate('far', (1, 1e9), (1.5, 1e9), arrowprops={})",
    "plt.subplots(2, 2); plt.tight_layout()",
    "plt.subplot(121).plot(x); plt.subplot(122).plot(-x); plt.subplot(121).grid()",
    "plt.figure().subplots_adjust(left=0.6); plt.plot(x); plt.gcf().set_dpi(60)",
    "plt.subplots(1, 2, layout='constrained')[1][0].plot(x * 1e4); plt.ylabel('y')",
    "plt.subplots(layout='constrained')[1].plot(x * 1e4); plt.show()",
    "plt.pie([1, 2], labels=['one', 'two'])",
    "plt.plot([1, 2]); plt.table([['a', 'b']], loc='right')",
    "plt.polar([0, 1], [1, 2])",
    "plt.axes(projection='3d').plot(x, x, x); plt.title('deep')",
    "plt.plot(x); plt.gca().secondary_xaxis('top', functions=(np.sinh, np.arcsinh))",
    "plt.plot(x); plt.gca().inset_axes([1.1, 0.5, 0.4, 0.4]).plot(x); plt.minorticks_on()",
    "plt.plot(x - 9); plt.gca().spines['bottom'].set_position('zero'); plt.xlabel('middle')",
    "plt.plot(x); plt.title('many words ' * 14, wrap=True)",
    "plt.plot(x); t = plt.gca().xaxis.get_major_ticks()[3]; t.label1.set(size=30, color='r')\n"
    "t.tick1line.set(marker='o', markersize=20); t.gridline.set_visible(True)",
    "plt.plot(x); plt.savefig('a.png', dpi=30); plt.xlim(0, 900); plt.xticks(rotation=45)",
    "plt.plot(x); display(plt.gcf()); plt.yticks([3, 9], ['a long label', 'b'], size=20)",
    "plt.rcParams.update({'font.size': 17, 'font.family': 'serif', 'axes.grid': True,\n"
    "'xtick.direction': 'in', 'savefig.pad_inches': 0.5, 'figure.dpi': 72}); plt.plot(x)",
    "plt.figure(); plt.rc('axes', facecolor='pink', titlesize=30); plt.plot(x); plt.title('late')",
    "plt.plot(x); plt.title('AVfi 10 \\u6570', antialiased=False); plt.text(1, 1, '10', size=9)",
    "plt.rc('text', hinting='none'); plt.plot(x)",
    "plt.rc('font', **{'sans-serif': ['STIXGeneral']}); plt.plot(x)",
    "plt.rc('savefig', transparent=True); plt.rc('figure', autolayout=True); plt.plot(x)",
    "plt.style.use('dark_background'); plt.hist(x)",
    "sns.set_theme(); sns.histplot(table, x='y', hue='kind')",
    "sns.set_theme('talk', 'ticks'); sns.boxplot(table, x='kind', y='y'); sns.despine(trim=True)",
    "sns.set_theme(style='whitegrid'); sns.relplot(table, x='x', y='y', hue='kind', height=2)",
    "sns.heatmap(table[['x', 'y']].corr(), annot=True, square=True)",
    "table.set_index(pd.date_range('2020', periods=30)).y.plot(title='days')",
    "table.groupby('kind').y.mean().plot.bar(); plt.tight_layout()",
    "for n in range(1, 9): plt.figure(figsize=(n, 2)); plt.plot(x * n); plt.title(n); plt.show()",
    "a, b = plt.figure(), plt.figure(); b.gca().plot(x); a.add_subplot(212).bar(x, x)",
    "for m in 'o*X': plt.scatter([9], [ord(m)], s=9000, marker=m, clip_on=False)\nplt.xlim(0, 9)",
    "plt.gca().add_patch(plt.Circle((1, 1), 0.4, clip_on=False)); plt.text(np.nan, 0, 'nowhere')",
    "plt.plot(x); plt.xticks(ha='left', va='bottom', weight='bold'); plt.yticks(style='italic')",
    "from concurrent.futures import ThreadPoolExecutor as Pool\nfrom pathlib import Path\n"
    "def work(n):\n    plt.Figure().suptitle('a').figure.savefig(f'{n}.png')\n"
    "    return Path(f'{n}.txt').write_text('in')\n"
    "plt.plot(list(Pool(4).map(work, range(8))));",
    "plt.plot(x); plt.title('$x^2$ saved')\n"
    "for kind in 'pdf', 'svg', 'eps': plt.savefig(f'figure.{kind}')",
]


def pictures(outputs):
    assert [out for out in outputs if out["output_type"] == "error"] == []
    shown = [out["data"] for out in outputs if "image/png" in out.get("data", {})]
    images = (Image.open(io.BytesIO(base64.b64decode(data["image/png"]))) for data in shown)
    return [(image.size, image.tobytes()) for image in images]


def one_after_another(runner):
    cells = [START + KEEP, *(cell for code in FIGURES for cell in (code, RESTORE))]
    outputs = runner.run(Job([list(map(Code, cells))], {})).outputs[0]
    return dict(zip(FIGURES, outputs[1::2], strict=True))


@pytest.fixture(scope="module")
def in_a_kernel():
    return one_after_another(KernelRunner(Setup(), Config(), {"all": "python3"}))


@pytest.fixture(scope="module")
def workers():
    with shells(Setup(imports=["import seaborn"])) as workers:
        yield workers


@pytest.fixture(scope="module")
def in_one_shell(workers):
    return one_after_another(workers)


@pytest.mark.parametrize("code", FIGURES)
def test_same_pixels(in_a_kernel, in_one_shell, workers, code):
    expected = pictures(in_a_kernel[code])
    first = workers.run(Job([[Code(START + code)]], {})).outputs[0][0]
    assert expected
    for outputs in (first, in_one_shell[code]):
        assert [size for size, _ in pictures(outputs)] == [size for size, _ in expected]
        assert list(map(hash, pictures(outputs))) == list(map(hash, expected))


def test_a_figure_that_cannot_be_drawn_is_an_error(workers):
    cell = Code(START + r"plt.title('$\\unknown$');")
    outputs = workers.run(Job([[cell]], {})).outputs[0][0]
    assert "ValueError" in [output.get("ename") for output in outputs]
