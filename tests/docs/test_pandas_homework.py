"""The manual's homework, answered in five right ways and five wrong ways for each question."""

import zipfile

import pytest

from tests.courses import filled_in, hand_in, load, named, rsq_here, stored
from tests.docs.page import HOMEWORK, follow

AGES = "t = survey.copy()\nt['age'] = pd.to_numeric(t.age, errors='coerce')\n"
BOOT = "g = np.random.default_rng({})\nm = g.choice(trips.minutes, (5000, {})).mean(axis=1)\n"
PLT = "import matplotlib.pyplot as plt\n"
WAYS = {  # right, and then wrong
    "clean": (
        [
            AGES + "clean = t.query('age > 0').drop_duplicates()",
            AGES + "clean = t[t.age > 0].drop_duplicates().astype(int).reset_index(drop=True)",
            AGES + "clean = t[t.age > 0].groupby('rider').first()",
            AGES + "clean = t[t.age > 0].drop_duplicates().sort_values('age')[['age', 'rider']]",
            "clean = survey[survey.age.str.isdigit()].drop_duplicates().astype({'age': 'Int64'})",
        ],
        [
            AGES + "clean = t[t.age > 0]",
            AGES + "clean = t.dropna().drop_duplicates()",
            AGES + "clean = t[t.age > 0].drop_duplicates(keep=False)",
            AGES + "clean = t[t.age > 0].drop_duplicates().age",
            "clean = survey[survey.age.str.isdigit()].drop_duplicates()",
        ],
    ),
    "means": (
        [
            "means = trips.groupby('stop').minutes.mean().round(2).sort_values()",
            "means = trips.groupby('stop', as_index=False).agg(mean=('minutes', 'mean'))",
            "means = trips.pivot_table('minutes', 'stop')",
            "means = {s: trips.minutes[trips.stop == s].mean() for s in trips.stop.unique()}",
            "g = trips.groupby('stop', sort=False)\nmeans = g.minutes.sum() / g.size()",
        ],
        [
            "means = trips.groupby('stop').minutes.median()",
            "means = trips.groupby('stop').minutes.mean().round()",
            "means = trips.groupby('stop').minutes.mean().set_axis(['Dock', 'Abbey', 'Bridge'])",
            "means = trips.groupby('stop').minutes.transform('mean')",
            "means = trips.minutes.mean()",
        ],
    ),
    "zoned": (
        [
            "zoned = stops.merge(trips, how='right')",
            "zoned = trips.join(stops.set_index('stop'), on='stop')",
            "zoned = trips.assign(zone=trips.stop.map({'Abbey': 1, 'Bridge': 2}))",
            "zoned = trips.set_index('stop').join(stops.set_index('stop'))",
            "zoned = pd.merge(trips, stops, how='outer').dropna(subset='minutes').convert_dtypes()",
        ],
        [
            "zoned = trips.merge(stops)",
            "zoned = trips.merge(stops, how='outer')",
            "zoned = trips.merge(stops, how='left').fillna(0)",
            "zoned = pd.concat([trips, stops.zone], axis=1)",
            "zoned = trips",
        ],
    ),
    "initials": (
        [
            "initials = lambda name: ''.join(w[0].upper() for w in name.split())",
            "import re\ndef initials(s):\n    return ''.join(re.findall(r'\\b\\w', s)).upper()",
            "def initials(s):\n    return ''.join(filter(str.isupper, s.title()))",
            "def initials(s):\n  print(s)\n  return ''.join(w[:1] for w in s.upper().split(' '))",
            "def initials(s):\n  r = ''\n  for w in s.split(): r += w[0]\n  return r.upper()",
        ],
        [
            "def initials(s):\n    return ''.join(w[0] for w in s.split())",
            "def initials(s):\n    return ''.join(w[0] for w in s.upper().split(' '))",
            "def initials(s):\n    return [w[0] for w in s.upper().split()]",
            "def initials(s):\n    print(''.join(w[0] for w in s.upper().split()))",
            "def initials(s):\n    return 'AR'",
        ],
    ),
    "interval": (
        [
            BOOT.format(1, 400) + "interval = tuple(np.quantile(m, [0.025, 0.975]))",
            BOOT.format(2, 400) + "interval = pd.Series(m).quantile([0.025, 0.975])",
            BOOT.format(3, 400) + "m.sort()\ninterval = [round(m[125], 2), round(m[4874], 2)]",
            BOOT.format(4, 400) + "interval = m.mean() + np.array([-1.96, 1.96]) * m.std()",
            "import random\nrandom.seed(5)\nx = list(trips.minutes)\n"
            "m = [sum(random.choices(x, k=400)) / 400 for _ in range(5000)]\n"
            "interval = np.percentile(m, 2.5), np.percentile(m, 97.5)",
        ],
        [
            BOOT.format(1, 400) + "interval = np.percentile(m, [5, 95])",
            BOOT.format(1, 400) + "interval = np.percentile(m, [0.025, 0.975])",
            BOOT.format(1, 100) + "interval = np.percentile(m, [2.5, 97.5])",
            "interval = [trips.minutes.sample(frac=1).mean() for _ in range(2)]",
            "interval = trips.minutes.quantile([0.025, 0.975])",
        ],
    ),
    "histogram": (
        [
            PLT + "histogram = plt.hist(trips.minutes, 12)\nplt.show()",
            PLT + "histogram, ax = plt.subplots()\nax.hist(trips.minutes, 12, histtype='step')",
            PLT + "plt.hist(trips.minutes, 12, rwidth=0.9)\nhistogram = plt.gca()",
            "histogram = trips.hist(bins=12)",
            "import seaborn as sns\nhistogram = sns.histplot(trips, x='minutes', bins=12)",
        ],
        [
            "histogram = trips.minutes.hist()",
            "histogram = trips.minutes[:300].hist(bins=12)",
            "histogram = trips.minutes.plot.hist(bins=12, cumulative=True)",
            "histogram = trips.minutes.plot.hist(bins=12, xlim=(200, 300))",
            "histogram = trips.stop.value_counts().plot.bar()",
        ],
    ),
}

# The same leniency in nbgrader, whose tests must work out each right answer again.
NBGRADER = """\
### BEGIN HIDDEN TESTS
def tidy(table, columns):
    table = pd.DataFrame(table).reset_index()[columns]
    return table.sort_values(columns, ignore_index=True)
right = pd.DataFrame({"rider": [1, 2, 5], "age": [31, 45, 19]})
pd.testing.assert_frame_equal(tidy(clean, ["rider", "age"]), right, check_dtype=False)
### END HIDDEN TESTS
### BEGIN HIDDEN TESTS
given = means.set_index("stop") if "stop" in getattr(means, "columns", ()) else means
given = (pd.Series(given) if isinstance(given, dict) else given).squeeze()
right = trips.groupby("stop").minutes.mean()
assert len(given) == len(right) and np.allclose(given[right.index], right, atol=0.005)
### END HIDDEN TESTS
### BEGIN HIDDEN TESTS
right, columns = trips.merge(stops, on="stop", how="left"), ["stop", "minutes", "zone"]
given = tidy(zoned, columns).astype({"zone": float, "minutes": float})
pd.testing.assert_frame_equal(given, tidy(right, columns), check_dtype=False)
### END HIDDEN TESTS
assert initials("Abbey Road") == "AR"
### BEGIN HIDDEN TESTS
assert [*map(initials, ["old dock road", "  Elm  Park ", "abbey", ""])] == ["ODR", "EP", "A", ""]
### END HIDDEN TESTS
### BEGIN HIDDEN TESTS
right = np.random.default_rng(0).choice(trips.minutes, (5000, 400)).mean(axis=1)
assert np.allclose(interval, np.percentile(right, [2.5, 97.5]), rtol=0, atol=0.1)
### END HIDDEN TESTS
### BEGIN HIDDEN TESTS
assert [bar.get_height() for bar in histogram.patches] == [*np.histogram(trips.minutes, 12)[0]]
### END HIDDEN TESTS
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    rsq_here(folder, "init", "data", "--bare")
    root = folder / "data"
    follow(root, "trips", HOMEWORK)
    rsq_here(root, "release", "trips", "--zip", "trips.zip")
    for side, kind in enumerate(["right", "wrong"]):
        for n in range(5):
            answers = {f"answer_{name}": ways[side][n] for name, ways in WAYS.items()}
            answers["why"] = f"why = 'This {kind} answer is for a person to read.'"
            hand_in(root, f"{kind}{n}", filled_in(root, answers, "trips"), "trips")
    hand_in(root, "blank", filled_in(root, {}, "trips"), "trips")
    rsq_here(root, "grade", "trips")
    return root


@pytest.mark.parametrize("name", WAYS)
def test_every_right_way_earns_the_points_and_no_wrong_way_does(course, name):
    marks = {student: each[name] for student, each in stored(course).items()}
    assert marks == {student: 2 * student.startswith("right") for student in marks}
    assert len(marks) == 11


def test_the_written_answer_waits_for_a_person_unless_it_is_blank(course):
    marks = {student: each["why"] for student, each in stored(course).items()}
    assert marks.pop("blank") == 0 and set(marks.values()) == {None}


def test_its_checks_are_shorter_than_nbgraders_tests(course):
    ours = "".join(source for place, source in HOMEWORK if place.startswith("Autograder tests"))
    assert (ours.count("\n"), NBGRADER.count("\n")) == (9, 29)
    solved = "\n".join(source for place, source in HOMEWORK if "check." not in source)
    exec(f"import matplotlib\nmatplotlib.use('agg')\n{solved}\n{NBGRADER}", {})


def test_students_get_each_form_but_no_answer_input_or_other_helper(course):
    released = load(course / "release/trips/trips.ipynb")
    assert named(released, "means")["source"] == 'check.answer("means", form="a table", decimals=2)'
    with zipfile.ZipFile(course / "trips.zip") as archive:
        names = archive.namelist()
        text = archive.read("trips/trips.ipynb").decode()
    assert [word for word in ("old dock", "groupby", "hidden_inputs") if word in text] == []
    assert {name.split("/")[2] for name in names if name.count("/") > 2} == {"check", "marking"}


def test_feedback_says_how_an_answer_differs(course):
    rsq_here(course, "feedback", "trips")
    page = (course / "feedback/wrong0/trips/trips.html").read_text("utf-8")
    for said in ("1 row too many", "differs in 3 rows", "too few bars"):
        assert said in page
