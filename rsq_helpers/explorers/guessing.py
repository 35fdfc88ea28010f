"""Guess R² from a scatter plot."""

import numpy as np

from rsq_helpers.explorers.canvas import (
    Canvas,
    draw_line,
    draw_points,
    draw_shares,
    headline,
    set_up_shares,
)
from rsq_helpers.explorers.controls import Button, Slider
from rsq_helpers.explorers.explorer import Explorer, View
from rsq_helpers.plots.style import INK, labelled
from rsq_helpers.regression import Fit, fit

POINTS = 50


class Game:
    """Each round shows a new plot, takes one guess, and then shows the answer."""

    def __init__(self) -> None:
        self._rng = np.random.default_rng(2)
        self.guess = Slider("Your guess", 0.5, 0, 1, 0.01, places=2)
        self.button = Button("Check my guess", self._advance)
        self._misses: list[float] = []
        self._model = self._deal()
        self._canvas = Canvas([3.4, 1])
        plot, shares = self._canvas.axes
        labelled(plot, "x", "y").set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1))
        set_up_shares(shares)
        self._canvas.freeze()

    def _deal(self) -> Fit:
        share, sign = self._rng.uniform(0.02, 0.98), self._rng.choice([-1, 1])
        x = self._rng.uniform(-1, 1, POINTS)
        y = sign * share**0.5 * x / x.std() + (1 - share) ** 0.5 * self._rng.normal(size=POINTS)
        return fit(x, y / abs(y).max())

    def _advance(self) -> None:
        if self.guess.disabled:
            self._model = self._deal()
        else:
            self._misses.append(abs(self.guess.value - round(self._model.r_squared, 2)))
        self.guess.disabled = not self.guess.disabled
        self.button.label = "Next plot" if self.guess.disabled else "Check my guess"

    def draw(self, guess: float) -> View:
        (plot, shares), model = self._canvas.axes, self._model
        draw_points(plot, model.x, model.y)
        shares.plot([-0.5, 0.4], [guess] * 2, "--", color=INK, linewidth=2)
        if self.guess.disabled:
            draw_line(plot, model)
            draw_shares(shares, model.r_squared)
            reading = (
                f"R² = {model.r_squared:.2f} and you guessed {guess:.2f}, a miss of "
                f"{self._misses[-1]:.2f}. Your average miss so far is {np.mean(self._misses):.2f}."
            )
        else:
            headline(plot, "What share of the variation in y would a line account for?")
            headline(shares, f"Your guess: {guess:.2f}")
            reading = f"Plot {len(self._misses) + 1}. Set your guess at R², then check it."
        return View(self._canvas.snapshot(), reading)


def guess_r_squared() -> Explorer:
    """Guess R² for one simulated scatter plot after another, and see how close you come."""
    game = Game()
    subject = f"A scatter plot of {POINTS} simulated points, beside a scale for R² from 0 to 1."
    return Explorer(subject, game.draw, {"guess": game.guess}, [game.button])
