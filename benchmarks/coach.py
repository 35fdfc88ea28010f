"""Scores the writing coach on labelled readings of R².

    python benchmarks/coach.py benchmarks/interpretations/held_out.jsonl [--errors]

Each line is {"text": ..., "r2": ..., "outcome": ..., "faults": [...]}; r2 and outcome are optional.
"""

import argparse
import json
import time
from pathlib import Path

from rsq_helpers.coach import review_interpretation

SERIOUS = ("causal", "percent-correct", "reversed", "guarantees-prediction", "wrong-number")
OMISSIONS = ("no-sample", "no-outcome")


def rate(outcomes: list[bool]) -> str:
    hits, total = sum(outcomes), len(outcomes)
    return f"{hits}/{total} ({hits / total:.1%})" if total else "no cases"


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the writing coach on labelled cases.")
    parser.add_argument("cases", type=Path, help="a JSONL file")
    parser.add_argument("--errors", action="store_true", help="list each disagreement")
    options = parser.parse_args()

    results, seconds = [], []
    for line in filter(str.strip, options.cases.read_text(encoding="utf-8-sig").split("\n")):
        case = json.loads(line)
        start = time.process_time()
        review = review_interpretation(case["text"], case.get("r2"), case.get("outcome"))
        seconds.append(time.process_time() - start)
        labelled, found = set(case["faults"]), set(review.faults)
        results.append((labelled, found))
        if options.errors and labelled != found:
            print(f"missed {sorted(labelled - found)}, added {sorted(found - labelled)}")
            print(f"    {case['text']}")

    print(f"{'fault':24}{'caught':20}raised without the label")
    for fault in SERIOUS + OMISSIONS:
        caught = [fault in found for labelled, found in results if fault in labelled]
        added = [fault in found for labelled, found in results if fault not in labelled]
        print(f"{fault:24}{rate(caught):20}{rate(added)}")
    serious = [f in found for labelled, found in results for f in SERIOUS if f in labelled]
    accused = [bool(found) for labelled, found in results if not labelled]
    print(f"\nSerious faults caught: {rate(serious)}")
    print(f"Right answers accused of any fault: {rate(accused)}")
    mean, slowest = 1000 * sum(seconds) / len(seconds), 1000 * max(seconds)
    print(f"CPU time a call: mean {mean:.2f} ms, slowest {slowest:.0f} ms")


if __name__ == "__main__":
    main()
