"""Downloads that are unzipped, wrapped, damaged or too large."""

import io
import stat
import zipfile

import pytest

from autograde.lms import archive
from tests.courses import save

ROSTER = 'Student,ID,SIS Login ID,Section\n"Ray, Zoé",11,007,A\n"Lee, Sam",12,slee,A\n'


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        for name, text in entries.items():
            packed.writestr(name, text)
    return content.getvalue()


def test_an_unzipped_download_with_decomposed_accents(week):
    save(week.root / "Downloads/submissions/rayzoe\u0301_11_5_hw.ipynb.json", week.right)
    save(week.root / "Downloads/submissions/.DS_Store", "")
    save(week.root / "roster.csv", ROSTER)
    assert "Canvas" in week.run("collect", "Downloads", "--roster", "roster.csv")
    week.run("grade")
    assert week.export("--plain")[1][:3] == ["007", "graded", "5"]


def test_stragglers_join_with_the_remembered_roster(week):
    assert "Missing (1): slee" in week.collect({"rayzoé_11_5_hw.ipynb": week.right}, roster=ROSTER)
    said = week.collect({"submissions.zip": zipped({"leesam_12_6_hw.ipynb": week.half})})
    assert "Collected (1): slee" in said and "Missing" not in said
    assert week.filed("007") == {"hw.ipynb": week.right}


def test_a_stranger_is_named_and_can_be_left_out(week):
    entries = {"rayzoé_11_5_hw.ipynb": week.right, "leesam_77_6_hw.ipynb": week.half}
    said = week.collect(entries, roster=ROSTER, status=3)
    assert "leesam_77_6_hw.ipynb is not in the roster" in said
    assert "assigned to no one" in week.collect(entries, "--assign", "77=")
    assert not (week.root / "submitted/slee").exists()


def test_a_link_is_refused(week):
    link = zipfile.ZipInfo("ada.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in week.collect({link: "../gradebook.db"}, status=1)
    save(week.root / "work/bo.ipynb", week.right)
    (week.root / "work/ada.ipynb").symlink_to(week.root / "source/hw/hw.ipynb")
    assert "is a link" in week.run("collect", "work", status=1)
    assert not (week.root / "submitted").exists()


@pytest.mark.parametrize(
    "limit, message",
    [("MOST_ENTRIES", "over 1 files"), ("MOST_BYTES", "unpacks to over"), ("MOST_DEPTH", "deep")],
)
def test_a_download_past_a_limit_is_refused(week, monkeypatch, limit, message):
    monkeypatch.setattr(archive, limit, 1)
    entries = {"ada/hw.ipynb": week.right, "bo/hw.ipynb": week.half}
    assert message in week.collect(entries, status=1)
    assert not (week.root / "submitted").exists()


def test_one_oversized_attempt_does_not_stop_the_rest(week):
    with (week.root / "nbgrader_config.py").open("a") as config:
        config.write("c.Rsq.submission_mb = 1\n")
    said = week.collect({"ada/hw.ipynb": " " * 2_000_000, "bo/hw.ipynb": week.half}, status=3)
    assert "over 1 MB" in said and "submission_mb" in said and "Collected (1): bo" in said


def test_a_download_that_was_cut_short(week):
    save(week.root / "in.zip", zipped({"ada.ipynb": week.right})[:-30])
    assert "cut short" in week.run("collect", "in.zip", status=1)
