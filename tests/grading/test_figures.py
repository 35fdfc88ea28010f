"""The quick way of drawing gives the very pixels that Jupyter's own way does."""

import base64
import io

import pytest
from PIL import Image

from autograde.run.job import Code, Job, Setup
from autograde.run.worker import Workers

FIGURES = [
    "plt.plot([1, 2], label='a long label'); plt.legend(loc='upper left', bbox_to_anchor=(1.2, 1))",
    "plt.imshow([[1, 2], [3, 4]]); plt.colorbar(); plt.suptitle('high', y=1.1)",
    "plt.semilogy([1, 1e6]); plt.twinx().bar([0], [1]); plt.title('$R^2$')",
    "plt.plot([1e9, 1e9 + 1]); plt.annotate('far', (1, 1e9), (1.5, 1e9), arrowprops={})",
    "plt.subplots(2, 2); plt.tight_layout()",
    "plt.subplots(1, 2, layout='constrained')",
    "plt.pie([1, 2], labels=['one', 'two'])",
    "plt.plot([1, 2]); plt.table([['a', 'b']], loc='right')",
    "plt.polar([0, 1], [1, 2])",
]
START = "import matplotlib.pyplot as plt\n"
JUPYTERS_WAY = (
    "from IPython.core.pylabtools import select_figure_formats\n"
    "select_figure_formats(get_ipython(), ['png'], bbox_inches='tight')\n"
)


@pytest.fixture(scope="module")
def pictures():
    def picture(outputs):
        return Image.open(io.BytesIO(base64.b64decode(outputs[-1]["data"]["image/png"]))).copy()

    notebooks = [[Code(START + way + code) for code in FIGURES] for way in ("", JUPYTERS_WAY)]
    workers = Workers(Setup(), 1)
    quick, usual = workers.run(Job(notebooks, {})).outputs
    workers.close()
    assert quick != usual  # the encoding differs, so both ways were taken
    return dict(
        zip(FIGURES, zip(map(picture, quick), map(picture, usual), strict=True), strict=True)
    )


@pytest.mark.parametrize("code", FIGURES)
def test_same_pixels(pictures, code):
    quick, usual = pictures[code]
    assert (quick.size, quick.tobytes()) == (usual.size, usual.tobytes())
