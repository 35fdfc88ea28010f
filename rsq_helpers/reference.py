"""Reference answers to the three worked examples and the five exercises.

Each is computed from its inputs. The defaults are the numbers in the lessons; a key passes others.
"""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from rsq_helpers import regression
from rsq_helpers.regression.inputs import CONSTANT_OUTCOME


@dataclass(frozen=True)
class Decomposition:
    """SST = SSR + SSE, for a least-squares fit with an intercept."""

    sst: float
    sse: float

    def __post_init__(self) -> None:
        if self.sst == 0:
            raise ValueError(CONSTANT_OUTCOME)
        if not 0 <= self.sse <= self.sst < math.inf:
            raise ValueError(
                "SSR and SSE must each lie between 0 and a finite SST, "
                f"but SST = {self.sst}, SSR = {self.ssr} and SSE = {self.sse}."
            )

    @property
    def ssr(self) -> float:
        return self.sst - self.sse

    @property
    def r_squared(self) -> float:
        return self.ssr / self.sst

    @property
    def residual_share(self) -> float:
        return self.sse / self.sst


@dataclass(frozen=True)
class Sample(Decomposition):
    """A sample also knows its number of observations, which gives its residuals a size."""

    n: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.n < 2:
            raise ValueError(f"Too few points: a fit needs at least 2, but n = {self.n}.")

    @property
    def mean_squared_residual(self) -> float:
        """SSE/n, in squared units of the outcome."""
        return self.sse / self.n

    @property
    def residual_size(self) -> float:
        """√(SSE/n), in the outcome's own units."""
        return math.sqrt(self.mean_squared_residual)


@dataclass(frozen=True)
class Comparison:
    """This compares two fits to outcomes in the same units."""

    a: Sample
    b: Sample

    @property
    def same_r_squared(self) -> bool:
        return math.isclose(self.a.r_squared, self.b.r_squared)

    @property
    def same_residual_size(self) -> bool:
        return math.isclose(self.a.residual_size, self.b.residual_size)


def example_1(sst: float = 60, sse: float = 18, n: int = 10) -> Sample:
    """Find R² from two sums of squares, for quiz scores on study hours."""
    return Sample(sst, sse, n)


def example_2(x: ArrayLike = (1, 2, 3, 4), y: ArrayLike = (2, 4, 5, 9)) -> regression.Fit:
    """Find R² from the data, for service requests on four days."""
    return regression.fit(x, y)


def example_3(
    sst_a: float = 50, sse_a: float = 10, sst_b: float = 500, sse_b: float = 100, n: int = 5
) -> Comparison:
    """Compare two fits with the same R² and residuals of different sizes."""
    return Comparison(Sample(sst_a, sse_a, n), Sample(sst_b, sse_b, n))


def exercise_1(sst: float = 80, sse: float = 24) -> Decomposition:
    """Find SSR and R² from SST and SSE."""
    return Decomposition(sst, sse)


def exercise_2(ssr: float = 36, sst: float = 45) -> Decomposition:
    """Find the residual share from SSR and SST."""
    return Decomposition(sst, sst - ssr)


def exercise_3(y: ArrayLike = (5, 5, 5, 5)) -> bool:
    """Is R² defined for this outcome? Not if it is constant, because the ratio is then 0/0."""
    return len(set(regression.inputs.as_vector(y, "y"))) > 1


def exercise_4(
    r_squared: float = 0.8, sse_a: float = 10, sse_b: float = 100, n: int = 5
) -> Comparison:
    """Two fits share an R² but not an SSE. Are their residuals the same size?"""
    if not 0 <= r_squared < 1:
        raise ValueError(f"A fit with residuals has 0 ≤ R² < 1, but R² = {r_squared}.")
    return example_3(sse_a / (1 - r_squared), sse_a, sse_b / (1 - r_squared), sse_b, n)


def exercise_5(r_squared: float = 0.65, outcome: str = "the outcome") -> str:
    """Word what this R² does say, in place of a claim about causes."""
    if not 0 <= r_squared <= 1:
        raise ValueError(f"A share of the variation lies between 0 and 1, but R² = {r_squared}.")
    return (
        f"In this sample, the model's fitted values account for {round(100 * r_squared, 1):g}% "
        f"of the variation in {outcome} about the mean."
    )
