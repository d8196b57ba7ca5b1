"""A network while it learns: the same shape as hard's, in NumPy, with its gradient and Adam."""

import numpy as np
from numpy.typing import NDArray

from core.computers.signs import TOP

Floats = NDArray[np.float64]
Counts = NDArray[np.int8]

HIDDEN_UNITS = 64
WEIGHT_DECAY = 0.1
# Machines round sums differently. With weights on this grid a network's own sums are exact, and
# the last digit of a gradient changes nothing, so a seed gives the same weights anywhere.
GRID = 2**20
_STEPS = np.arange(TOP, dtype=np.int8)


def encode(signs: Counts) -> Floats:
    """A sign becomes the inputs "above 0", "above 1" and so on, so near values share weights."""
    return (signs[:, :, None] > _STEPS).reshape(len(signs), -1).astype(np.float64)


class Model:
    def __init__(self, signs: int, dice: np.random.Generator) -> None:
        """The rows of `weights` are one for each input, then the bias, then the output."""
        weights = dice.uniform(-0.2, 0.2, (signs * TOP + 2, HIDDEN_UNITS))
        weights[-1] /= 2
        self.weights = _on_grid(weights)

    def run(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The output for each row of inputs, and the hidden units that gave it."""
        hidden = np.maximum(inputs @ self.weights[:-2] + self.weights[-2], 0)
        return hidden @ self.weights[-1], hidden

    def gradient(self, inputs: Floats, hidden: Floats, wishes: Floats) -> Floats:
        """`wishes` says how much each output should rise."""
        at_hidden, output = (hidden > 0) * wishes[:, None], self.weights[-1]
        of_inputs, of_bias = inputs.T @ at_hidden * output, at_hidden.sum(0) * output
        return np.vstack([of_inputs, of_bias, wishes @ hidden])


class Adam:
    def __init__(self, model: Model) -> None:
        self.model, self.steps = model, 0
        self.mean, self.square = np.zeros_like(model.weights), np.zeros_like(model.weights)

    def climb(self, gradient: Floats, rate: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.001 * (gradient**2 - self.square)
        spread = np.sqrt(self.square / (1 - 0.999**self.steps))
        step = self.mean / (spread + 1e-4) - WEIGHT_DECAY * self.model.weights
        self.model.weights = _on_grid(self.model.weights + rate * step)


def _on_grid(weights: Floats) -> Floats:
    return np.round(weights * GRID) / GRID
