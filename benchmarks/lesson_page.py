"""The waits on a lesson's own page, beside the wait for its first figure in a notebook.

    python -m benchmarks.lesson_page PYODIDE_FOLDER [--against OTHER_CLONE]

Each wait on the page runs from asking for it in a new tab, in a browser that has kept Python from
an earlier visit. The host is on loopback, so the seconds leave out the network.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from tests.courses import REPO
from tests.site.browser import browser_for, hosted

from .measure import print_header, print_row
from .website import LESSON, build, processor_seconds, visit

WITH_SLIDERS = ["01_lines_and_least_squares", LESSON, "09_what_r_squared_hides"]
REDRAWS = """async explorer => {
  const times = [], picture = explorer.querySelector("img");
  for (const slider of explorer.querySelectorAll("[type=range]")) {
    for (let step = 0; step < 10; step++) {
      const start = performance.now(), shown = new Promise(done => picture.onload = done);
      slider.value = +slider.min + (slider.max - slider.min) * (step + 0.5) / 10;
      slider.dispatchEvent(new Event("input"));
      await shown;
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def wait_for(page: Any, selector: str) -> None:
    page.wait_for_function(f"document.querySelector({selector!r})", polling=20)


def check_an_answer(page: Any) -> None:
    page.evaluate("""() => {
      const form = document.querySelector("#exercise-parcel_sst");
      form.answer.value = "np.sum((mass - mass.mean()) ** 2)";
      form.requestSubmit();
    }""")
    wait_for(page, ".said")


def open_an_explorer(page: Any) -> None:
    page.evaluate("document.querySelectorAll('.opening button').forEach(each => each.click())")
    wait_for(page, ".reading")


def timed(browser: Any, address: str, act: Callable[[Any], None]) -> tuple[float, float]:
    with browser.new_page() as page:
        start, used = time.perf_counter(), processor_seconds()
        page.goto(address, wait_until="domcontentloaded")
        act(page)
        cost = time.perf_counter() - start, processor_seconds() - used
        page.wait_for_timeout(2000)  # in which the browser stores the bytecode
        return cost


def redraws(browser: Any, site: str) -> dict[str, list[float]]:
    times = {}
    with browser.new_page() as page:
        for lesson in WITH_SLIDERS:
            page.goto(f"{site}/{lesson}.html")
            for explorer in page.locator("div.explorer").all():
                explorer.locator(".reading").wait_for()
                times[explorer.get_attribute("data-name")] = explorer.evaluate(REDRAWS)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path)
    parser.add_argument("--against", type=Path, help="a clone of another release, with its .venv")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    clones = {"this": REPO} | ({"other": arguments.against.resolve()} if arguments.against else {})
    acts = {"An exercise's response": check_an_answer, "An explorer's picture": open_an_explorer}
    costs: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    with TemporaryDirectory() as sites:
        for name, clone in clones.items():
            build(clone, Path(sites, name), arguments.pyodide.resolve(), None)
            with (
                hosted(Path(sites, name), compresses=True) as host,
                browser_for(host.address) as browser,
            ):
                for _ in range(1 + arguments.rounds):  # the first fills the cache
                    with browser.new_page() as page:
                        cost = visit(page, host, host)[1:]
                    costs[f"A notebook's figure, in {name} release"].append(cost)
                    for wait, act in acts.items() if clone == REPO else ():
                        costs[wait].append(timed(browser, f"{host.address}/{LESSON}.html", act))
                if clone == REPO:
                    sliders = redraws(browser, host.address)
    print_header("Wait", "Time", "Processor time")
    for wait, (_, *warm) in costs.items():
        print_row(wait, *(f"{median(each):.1f} s" for each in zip(*warm, strict=True)))
    print_header("Slider of", "Median redraw", "Slowest")
    for name, times in sliders.items():
        print_row(f"`{name}`", f"{median(times):.0f} ms", f"{max(times):.0f} ms")


if __name__ == "__main__":
    main()
