"""Pictures with controls. Call one as the last line of a notebook cell."""

from rsq_helpers.explorers.calculating import calculator
from rsq_helpers.explorers.data import change_the_data
from rsq_helpers.explorers.guessing import guess_r_squared
from rsq_helpers.explorers.line import move_a_line
from rsq_helpers.explorers.outlier import move_an_outlier

__all__ = ["calculator", "change_the_data", "guess_r_squared", "move_a_line", "move_an_outlier"]
