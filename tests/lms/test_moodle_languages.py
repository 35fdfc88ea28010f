"""Moodle's files are read by their layout. The words here are those of its language packs."""

import csv
import io
from datetime import datetime
from itertools import product

import pytest

from autograde.lms.roster import read_roster
from autograde.lms.times import read_time, time_within
from autograde.support.errors import CannotRun
from tests.courses import save

WORDS = {  # a participant, submitted, a draft, nothing handed in, late, an extension, and a date
    "de": (
        *("Teilnehmer/in", "Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", "Keine Abgabe"),
        *("2 Tage zu spät", "Verlängertes Abgabeende bis: {}", "Montag, {}. Februar 2027, 20:10"),
    ),
    "pt": (
        *("Participante ", "Submetido para avaliação", "Trabalho em curso (não submetido)"),
        *("Não submetido", "'2 dias' atrasado", "Prazo prolongado até {}"),
        "segunda-feira, {} de fevereiro de 2027 às 20:10",
    ),
    "zh": (
        *("参与人", "已提交请评分", "草稿（未提交）", "没有作业", "迟2 天", "延期到：{}"),
        "2027年02月{}日 星期一 20:10",
    ),
    "ko": (
        *(
            "참가자",
            "채점을 위해 제출되었습니다.",
            "초안(제출 되지 않았음)",
            "제출 없음",
            "2 일 늦음",
        ),
        *("{} 까지 연장되었습니다.", "월요일, {} 2월 2027, 8:10 PM"),
    ),
}


def as_roster(tmp_path, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return read_roster(save(tmp_path / "roster.csv", text.getvalue()), "hw")


def worksheet(language, identity, overrides, groups, workflow, ending=""):
    participant, submitted, draft, nothing, late, extended, date = WORDS[language]
    students = [
        ("Ada Lee", "ada", f"{submitted} - {late}", date.format(1), "Rot"),
        ("Bo Kim", "bo", f"{submitted} - {extended.format(date.format(8))}", date.format(1), "Rot"),
        ("Cy Wu", "cy", draft, date.format(1), "Blau"),
        ("Di Ng", "di", nothing, "-", "Blau"),
    ]
    rows = []
    for number, (name, user, status, time, group) in enumerate(students, 11):
        known = {"name": name, "user": user, "email": f"{user}@x.edu", "school": "Physik (BSc)"}
        rows.append(
            [f"{participant}{number}", *(known[field] for field in identity), status + ending]
            + (["", date.format(15), ""] if overrides else [])
            + ([group] if groups else [])
            + ["", "10,00"]
            + (["Nicht bewertet"] if workflow else [])
            + ["Ja", time, "", "-", ""]
        )
    return [[f"Spalte {chr(65 + index)}" for index in range(len(rows[0]))], *rows]


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize(
    "identity", ["", "name", "name email", "name user", "name user email school"]
)
def test_every_layout_of_the_worksheet(tmp_path, language, identity):
    fields = identity.split()
    for *layout, ending in product(*[(False, True)] * 3, ("", " -  - ")):
        overrides, groups, _ = layout
        rows = worksheet(language, fields, *layout, ending)
        roster = as_roster(tmp_path, rows)
        ada, bo, cy, di = people = roster.people("hw")
        assert [p.lms_id for p in people] == ["11", "12", "13", "14"]
        assert ada.name == ("Ada Lee" if fields else "")
        assert ada.email == ("ada@x.edu" if "email" in fields else "")
        assert ada.number == ("ada" if "user" in fields else "")
        assert cy.group == ("Blau" if groups else "")
        assert read_time(ada.handed_in.time) == datetime(2027, 2, 1, 20, 10)
        assert time_within(bo.handed_in.due) == datetime(2027, 2, 8, 20, 10)
        assert time_within(ada.handed_in.due) == (
            datetime(2027, 2, 15, 20, 10) if overrides else None
        )
        assert [p for p in people if p.handed_in.is_late] == [ada]
        assert [p for p in people if p.handed_in.is_draft] == [cy] and not di.handed_in.time
        (column,) = roster.lms.columns(roster.english)
        assert (column.index, column.points) == (rows[1].index("10,00") - 1, 10)


def test_a_worksheet_on_a_scale_takes_no_points(tmp_path):
    rows = worksheet("de", ["name", "email"], False, False, False)
    rows = [[cell.replace("10,00", "schlecht\ngut") for cell in row] for row in rows]
    roster = as_roster(tmp_path, rows)
    assert "scale" in roster.lms.columns(roster.english)[0].refusal


def test_a_worksheet_that_breaks_off_is_not_read_as_a_plain_roster(tmp_path):
    header, first, *_ = worksheet("de", ["name", "email"], False, False, False)
    with pytest.raises(CannotRun, match="later rows differ"):
        as_roster(tmp_path, [["ID", *header[1:]], *[first] * 40, ["Summe", "40"]])


def test_a_gradebook_export_in_portuguese(tmp_path):
    header = ["Nome", "Apelido", "Número de identificação (ID)", "Instituição", "Departamento"]
    header += ["E-mail", "Trabalho: hw (Real)", "Trabalho: Teste 2 (Real)"]
    header += ["Total da disciplina (Real)", "Última exportação desta disciplina"]
    row = ["Inês", "Sá", "007", "", "", "ines@x.pt", "-", "4,50", "4,50", "1791363600"]
    roster = as_roster(tmp_path, [header, row])
    (ines,) = roster.people("hw")
    assert (ines.username, ines.name, ines.number) == ("ines@x.pt", "Inês Sá", "007")
    assert [column.title for column in roster.lms.columns(roster.english)] == ["hw", "Teste 2"]


@pytest.mark.parametrize(
    "text",
    [
        *("lundi 4 octobre 2027, 20:10", "понедельник, 4 октября 2027, 20:10"),
        *("2027年 10月 4日(月曜日) 20:10", "pondělí, 4. října 2027, 20.10"),
        *("Δευτέρα, 4 Οκτωβρίου 2027, 8:10 μμ", "Pazartesi, 4 Ekim 2027, 8:10 ÖS"),
        "ponedjeljak, 4. listopada 2027, 20:10",  # in Polish, that month is November
    ],
)
def test_dates_in_words(text):
    assert read_time(text) == datetime(2027, 10, 4, 20, 10)


@pytest.mark.parametrize(
    "text", ["4/10/2027, 20:10", "วันจันทร์, 4 ตุลาคม 2570, 8:10PM", "Oktober 2027, 20:10"]
)
def test_dates_that_could_be_misread_are_not_read(text):
    assert read_time(text) is None
