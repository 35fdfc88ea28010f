"""Arguments, display, and the labelled cases."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import coach as benchmark
from rsq_helpers.coach import review_interpretation
from rsq_helpers.coach.result import ADVICE

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("blank", [..., None, "", " \n", "...", "YOUR ANSWER HERE"])
def test_nothing_written(blank):
    review = review_interpretation(blank, r2=0.7, outcome="mass")
    assert review.faults == []
    assert "Nothing written yet" in str(review)


def test_text_that_cannot_be_read_says_why():
    assert "quotation marks" in review_interpretation(0.7).unread
    assert "10,000" in review_interpretation("a" * 10_001).unread
    assert not review_interpretation("a" * 10_000).unread


@pytest.mark.parametrize("r2", [70, float("nan"), float("-inf"), "0.7", ...])
def test_an_impossible_r2_is_refused(r2):
    with pytest.raises(ValueError, match=r"write 70% as 0\.7"):
        review_interpretation("Some text.", r2=r2)


def test_an_outcome_must_be_a_name():
    with pytest.raises(TypeError, match="quiz scores"):
        review_interpretation("Some text.", outcome=[61, 72])


def test_silence_is_not_approval():
    review = review_interpretation("Bananas.")
    assert "does not make the answer right" in str(review)
    assert "does not make the answer right" in review._repr_html_()


def test_a_finding_quotes_the_writer_and_keeps_the_answer_back():
    review = review_interpretation("Here, it Explains 55% of the varation.", r2=0.83)
    (finding,) = review.findings
    assert (finding.fault, finding.words) == ("wrong-number", "it Explains 55% of the varation")
    assert finding.advice in str(review)
    assert not re.search(r"\d", "".join(ADVICE.values()))


def test_the_writers_words_stay_text_in_html():
    page = review_interpretation("Rain <b>really</b> causes A&E visits.")._repr_html_()
    assert "Rain &lt;b&gt;really&lt;/b&gt; causes A&amp;E visits" in page


PIECES = """70% .7 0/0 1.2.3 ٧٠% 99999 half a third of in out the not is explains variation percent
    twenty hundred most , . ? " ' ( = R² İ % : and because wrong claim"""


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES.split()), max_size=30).map(" ".join))
def test_any_text_is_reviewed_and_quoted_faithfully(text):
    for finding in review_interpretation(text, r2=0.7, outcome="mass").findings:
        assert finding.words in " ".join(text.split())


@pytest.mark.parametrize(
    "name", ["benchmarks/interpretations/development.jsonl", "../shared/data/interpretations.jsonl"]
)
def test_the_cases_used_for_tuning_still_pass(name):
    if not (ROOT / name).exists():
        pytest.skip(f"{name} is absent")
    results = benchmark.review_cases(ROOT / name)
    caught, accused = benchmark.serious_caught(results), benchmark.right_accused(results)
    assert sum(caught) >= 0.95 * len(caught) > 0
    assert sum(accused) <= 0.01 * len(accused)


def test_the_benchmark_counts_by_the_labels(tmp_path):
    cases = [
        {"text": "Rain causes growth.", "faults": ["causal", "reversed"]},
        {"text": "Rain causes growth.", "faults": []},
        {"text": "Bananas.", "faults": []},
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    results = benchmark.review_cases(tmp_path / "cases.jsonl")
    assert benchmark.serious_caught(results) == [True, False]
    assert benchmark.right_accused(results) == [True, False]
