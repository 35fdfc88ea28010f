"""The data used in the lessons. Nothing is downloaded; data/README.md has the full credits."""

import csv
import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.resources import files
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rsq_helpers.small_tables import Table

_FOLDER = files(__package__) / "data"  # which may be inside a zip


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """A data set's columns are NumPy arrays, read as attributes: `penguins().body_mass`."""

    title: str
    credit: str
    licence: str
    units: dict[str, str]  # empty for a column that has none
    columns: dict[str, NDArray]

    def __getattr__(self, name: str) -> NDArray:
        columns = vars(self).get("columns", {})  # absent while a copy is being made
        if name not in columns:
            raise AttributeError(f"There is no column {name!r}. Choose from {', '.join(columns)}.")
        return columns[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.columns]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def where(self, rows: ArrayLike) -> "Dataset":
        """Keep only some rows, chosen by a condition or by position."""
        chosen = np.asarray(rows)
        return replace(self, columns={name: all_[chosen] for name, all_ in self.columns.items()})

    def label(self, name: str) -> str:
        """Write a column's name and unit for an axis, as in "Body mass (g)"."""
        words = name if len(name) == 1 else name.replace("_", " ").capitalize()
        return f"{words} ({self.units[name]})" if self.units[name] else words

    def _table(self) -> Table:
        rows = {name: unit or "no unit" for name, unit in self.units.items()}
        return Table(
            f"{self.title}, {len(self)} rows",
            rows | {"credit": self.credit, "licence": self.licence},
        )

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def penguins() -> Dataset:
    """Load the 342 Palmer penguins that were measured. Nine have the sex "unknown"."""
    return _load(
        "penguins",
        "Palmer penguins",
        "Horst, Hill and Gorman (2020); collected by K. Gorman, Palmer Station LTER",
        "CC0",
        {"bill_length": "mm", "bill_depth": "mm", "flipper_length": "mm", "body_mass": "g"},
    )


def engel() -> Dataset:
    """Load a year's income and spending on food in 235 Belgian working-class households."""
    return _load(
        "engel",
        "Engel's household budgets",
        "Engel (1857), via Koenker and Bassett (1982)",
        "public domain",
        {"income": "francs a year", "food": "francs a year"},
    )


def stack_loss() -> Dataset:
    """Load 21 days at a plant that turns ammonia into nitric acid. stack_loss is what escaped."""
    return _load(
        "stack_loss",
        "Stack loss",
        "Brownlee (1965)",
        "public domain",
        {
            "stack_loss": "tenths of a percent",
            "water_temperature": "°C",
            "acid_concentration": "tenths of a percent above 50%",
        },
    )


def state_crime() -> Dataset:
    """Load figures for the 50 US states and the District of Columbia in 2009."""
    return _load(
        "state_crime",
        "US state crime, 2009",
        "Statistical Abstract of the United States; US Census Bureau",
        "public domain",
        dict.fromkeys(["violent", "murder"], "per 100,000 people")
        | dict.fromkeys(["high_school", "poverty", "white", "urban"], "% of people")
        | {"single": "% of family households"},
    )


def nile() -> Dataset:
    """Load the Nile's flow at Aswan in each year from 1871 to 1970."""
    return _load("nile", "Flow of the Nile", "Cobb (1978)", "public domain", {"volume": "10⁸ m³"})


def anscombe() -> Dataset:
    """Load four constructed sets of 11 points with the same line and R², as series "I" to "IV"."""
    credit = "Anscombe (1973), The American Statistician 27(1)"
    return _load("anscombe", "Anscombe's quartet (constructed)", credit, "published numbers", {})


def dinosaur() -> Dataset:
    """Load 142 constructed points with an R² near 0 and a very clear pattern."""
    credit = "Alberto Cairo; Matejka and Fitzmaurice (2017)"
    return _load("dinosaur", "The Datasaurus (constructed)", credit, "MIT", {})


def runners(n: int = 100, seed: int = 5) -> Dataset:
    """Simulate a study of each runner's usual weekly miles and their time in a 5 km race.

    Behind the data, a weekly mile takes 0.25 min off the time and a year of age adds 0.08 min.
    A smaller n gives the first runners of the same study; another seed gives another study.
    """
    if n < 1:
        raise ValueError(f"A study needs at least one runner, but n = {n}.")
    # Python promises that random() repeats on every version and platform; NumPy does not.
    draw = random.Random(seed).random
    chance = NormalDist(0, 1.9)
    miles, age, luck = np.array(
        [
            [round(5 + 40 * draw(), 1), 18 + int(43 * draw()), chance.inv_cdf(draw())]
            for _ in range(n)
        ]
    ).T
    time = np.round(30 - 0.25 * miles + 0.08 * age + luck, 1)
    return Dataset(
        "Runners (simulated)",
        "simulated for this course; no real runners",
        "MIT",
        {"miles": "per week", "age": "years", "time": "min", "speed": "km/h"},
        {"miles": miles, "age": age, "time": time, "speed": np.round(5 * 60 / time, 2)},
    )


def _load(file: str, title: str, credit: str, licence: str, units: Mapping[str, str]) -> Dataset:
    names, *rows = csv.reader((_FOLDER / f"{file}.csv").read_text(encoding="utf-8").splitlines())
    columns = {
        name: np.array(cells, dtype=str if cells[0][0].isalpha() else float)
        for name, *cells in zip(names, *rows, strict=True)
    }
    return Dataset(title, credit, licence, {name: units.get(name, "") for name in names}, columns)
