"""Lesson 13 against the programs that it describes, and on files such as a student has."""

import re
import shutil
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn.linear_model import LinearRegression
from statsmodels.tools.sm_exceptions import MissingDataError

from rsq_helpers import datasets
from tests.course.lessons import CODE_BLOCK, ROOT, cells, run_up_to, section, table_in
from tests.course.prose import plain, rounds_to

LESSON = "13_your_own_data"
FILE = ROOT / "course" / "gentoo_penguins.csv"
BIRDS = pd.read_csv(FILE)
MEASURED = BIRDS.dropna(subset="body_mass_g")
FLIPPER, MASS = MEASURED.flipper_length_mm, MEASURED.body_mass_g
UNCENTRED = 0.9935
FORMULAS = {
    formula.strip("`"): plain(result)
    for formula, (_, result) in table_in(LESSON, "A spreadsheet").items()
}
R_CODE, R_PRINTOUT = CODE_BLOCK.findall(section(LESSON, "R"))
(R_EXERCISE,) = CODE_BLOCK.findall(section(LESSON, "Exercise 2: read a printout"))[:1]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_file_holds_the_courses_own_gentoos():
    penguins = datasets.penguins()
    gentoos = penguins.where(penguins.species == "Gentoo")
    assert FLIPPER.tolist() == gentoos.flipper_length.tolist()
    assert MASS.tolist() == gentoos.body_mass.tolist()


@needs("Rscript")
def test_r_prints_what_the_lesson_shows():
    script = f"""{R_CODE}
        summary(lm(body_mass_g ~ flipper_length_mm + bill_depth_mm, birds[birds$year == 2007, ]))
        round(summary(lm(body_mass_g ~ 0 + flipper_length_mm, birds))$r.squared, 4)"""
    said = subprocess.check_output(["Rscript", "-"], input=script.encode(), cwd=FILE.parent)
    lines = [line.split() for line in said.decode().splitlines()]
    for line in (R_PRINTOUT + R_EXERCISE).splitlines():
        assert line.split() in lines
    assert lines[-1] == ["[1]", str(UNCENTRED)]


@pytest.mark.parametrize(
    ("printout", "birds", "predictors"),
    [
        (R_PRINTOUT, MEASURED, ["flipper_length_mm"]),
        (R_EXERCISE, MEASURED[MEASURED.year == 2007], ["flipper_length_mm", "bill_depth_mm"]),
    ],
    ids=["lesson", "exercise"],
)
def test_rs_printout_agrees_with_statsmodels(printout, birds, predictors):
    result = sm.OLS(birds.body_mass_g, sm.add_constant(birds[predictors])).fit()
    written = re.findall(r"(?:error|squared|F-statistic): +([\d.]+)", printout)
    values = [result.scale**0.5, result.rsquared, result.rsquared_adj, result.fvalue]
    assert all(rounds_to(*pair) for pair in zip(values, written, strict=True))
    assert f"on {result.df_resid:.0f} degrees" in printout


@needs("soffice")
def test_a_spreadsheet_gives_what_the_lesson_shows(tmp_path):
    others = [
        "=RSQ(B2:B120, B2:B120 + 1000)",
        "=INDEX(LINEST({2;4;5;9}, {1;2;3;4}, FALSE, TRUE), 3, 1)",
        "=ISERROR(INDEX(LINEST(B2:B125, A2:A125, TRUE, TRUE), 3, 1))",
    ]
    book = openpyxl.Workbook()
    for row in [BIRDS.columns, *BIRDS.to_numpy()]:
        book.active.append([None if pd.isna(value) else value for value in row])
    for row, formula in enumerate([*FORMULAS, *others], 1):
        book.active.cell(row, 7, formula)
    book.save(tmp_path / "birds.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "worked"]
    subprocess.run([*convert, "birds.xlsx"], cwd=tmp_path, check=True, capture_output=True)
    sheet = openpyxl.load_workbook(tmp_path / "worked" / "birds.xlsx", data_only=True).active
    *results, too_high, no_intercept, refuses_gaps = [cell.value for cell in sheet["G"][:7]]
    assert all(rounds_to(*pair) for pair in zip(results, FORMULAS.values(), strict=True))
    assert (too_high, no_intercept) == approx((1, 0.9844), abs=5e-5)  # lesson 8's uncentred value
    assert refuses_gaps


def test_the_spreadsheets_results_agree_with_numpy():
    r = np.corrcoef(FLIPPER, MASS)[0, 1]
    values = [*np.polyfit(FLIPPER, MASS, 1), r, r**2]
    assert all(rounds_to(*pair) for pair in zip(values, FORMULAS.values(), strict=True))


def test_the_libraries_treat_a_gap_as_the_lesson_says():
    gap_in_y = MASS.where(MASS.max() != MASS)
    assert np.isnan(sm.OLS(gap_in_y, sm.add_constant(FLIPPER)).fit().rsquared)
    with pytest.raises(MissingDataError):
        sm.OLS(BIRDS.body_mass_g, sm.add_constant(BIRDS.flipper_length_mm))
    with pytest.raises(ValueError, match="NaN"):
        LinearRegression().fit(FLIPPER.to_frame(), gap_in_y)


def test_the_lesson_runs_to_its_end_without_statsmodels(monkeypatch, capsys):
    monkeypatch.chdir(FILE.parent)
    monkeypatch.setitem(sys.modules, "statsmodels.api", None)
    run_up_to(LESSON, "programs_disagree")
    assert "statsmodels is missing. Run `%pip install" in capsys.readouterr().out


@pytest.mark.parametrize("module", ["pandas", "sklearn.linear_model"])
def test_the_first_cell_says_what_to_install(monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ModuleNotFoundError, match="pip install pandas scikit-learn statsmodels"):
        run_up_to(LESSON, "import")


HELP_DESK = "Day no.,Requests (a day)\n1,2\n2,4\n3,5\n4,9\n"
WITH_THOUSANDS = 'Day no.,Requests (a day)\n1,"2,000"\n2,"4,000"\n3,"5,000"\n4,"9,000"\n'
WITH_DECIMAL_COMMAS = "Day no.;Requests (a day)\n1;0,2\n2;0,4\n3;0,5\n4;0,9\n"


def work_through(path, options=""):
    """Change the two lines that the lesson says to change, and run it as far as the exercises."""
    imports, _warm_up, loading, *rest = [cell.source for cell in cells(LESSON, "code")]
    own = f"table = pd.read_csv({str(path)!r}, {options})\n"
    own += "x_name, y_name = 'Day no.', 'Requests (a day)'\n"
    variables = {}
    for source in [imports, own + loading.split("\n", 2)[2], *rest]:
        if "answer = ..." in source:
            return variables
        exec(source, variables)


@pytest.mark.parametrize(
    ("contents", "symptom", "cure"),
    [
        (HELP_DESK.replace("\n", "\r\n").encode("utf-8-sig") + b"5,\r\n,\r\n", None, ""),
        (WITH_DECIMAL_COMMAS.encode(), "KeyError", 'sep=";", decimal=","'),
        (f"{HELP_DESK}5,?\n".encode(), "could not convert string to float", 'na_values=["?"]'),
        (f"{HELP_DESK}5,-999\n".encode(), None, "na_values=[-999]"),
        (HELP_DESK.replace(",", "\t").encode(), "KeyError", r'sep="\t"'),
        (f"Help desk,\n{HELP_DESK}".encode(), "KeyError", "skiprows=1"),
        (WITH_THOUSANDS.encode(), "could not convert string to float", 'thousands=","'),
    ],
    ids=["Excel", "semicolons", "text", "a code for missing", "tabs", "title", "thousands"],
)
def test_a_students_own_file_gets_through_by_the_lessons_advice(tmp_path, contents, symptom, cure):
    path = tmp_path / "mine.csv"
    path.write_bytes(contents)
    advice = section(LESSON, "Now with your file")
    if symptom:
        with pytest.raises((KeyError, ValueError)) as stopped:
            work_through(path)
        assert symptom in stopped.exconly() and symptom in advice
    assert cure in advice
    done = work_through(path, cure)
    scores = [
        done["ours"].r_squared,
        done["result"].rsquared,
        done["model"].score(done["X"], done["y"]),
    ]
    assert scores == approx([121 / 130] * 3)
