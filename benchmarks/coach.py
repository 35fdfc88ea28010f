"""Scores the writing coach on labelled readings of R².

    python benchmarks/coach.py benchmarks/interpretations/held_out.jsonl [--errors]

Each line is {"text": ..., "r2": ..., "outcome": ..., "faults": [...]}; r2 and outcome are optional.
"""

import argparse
import json
import time
from pathlib import Path
from typing import NamedTuple

from rsq_helpers.coach import review_interpretation
from rsq_helpers.coach.result import ADVICE

OMISSIONS = ("no-sample", "no-outcome")
SERIOUS = tuple(fault for fault in ADVICE if fault not in OMISSIONS)


class Result(NamedTuple):
    text: str
    labelled: set[str]
    found: set[str]
    milliseconds: float


def review_cases(path: Path) -> list[Result]:
    results = []
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").split("\n")):
        case = json.loads(line)
        start = time.process_time()
        review = review_interpretation(case["text"], case.get("r2"), case.get("outcome"))
        spent = 1000 * (time.process_time() - start)
        results.append(Result(case["text"], set(case["faults"]), set(review.faults), spent))
    return results


def serious_caught(results: list[Result]) -> list[bool]:
    return [fault in r.found for r in results for fault in SERIOUS if fault in r.labelled]


def right_accused(results: list[Result]) -> list[bool]:
    return [bool(r.found) for r in results if not r.labelled]


def rate(outcomes: list[bool]) -> str:
    hits, total = sum(outcomes), len(outcomes)
    return f"{hits}/{total} ({hits / total:.1%})" if total else "no cases"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the writing coach on labelled cases.")
    parser.add_argument("cases", type=Path, help="a JSONL file")
    parser.add_argument("--errors", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    results = review_cases(options.cases)

    for text, labelled, found, _ in results:
        if options.errors and labelled != found:
            print(f"missed {sorted(labelled - found)}, added {sorted(found - labelled)}: {text}")
    print(f"{'fault':24}{'caught':20}raised without the label")
    for fault in SERIOUS + OMISSIONS:
        caught = [fault in r.found for r in results if fault in r.labelled]
        added = [fault in r.found for r in results if fault not in r.labelled]
        print(f"{fault:24}{rate(caught):20}{rate(added)}")
    print(f"\nSerious faults caught: {rate(serious_caught(results))}")
    print(f"Right answers accused of any fault: {rate(right_accused(results))}")
    times = sorted(r.milliseconds for r in results)
    print(f"CPU time a call: median {times[len(times) // 2]:.2f} ms, slowest {times[-1]:.0f} ms")


if __name__ == "__main__":
    main()
