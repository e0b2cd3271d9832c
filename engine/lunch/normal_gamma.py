"""The conjugate posterior of a normal's mean and precision."""

from typing import NamedTuple

import numpy as np
from scipy.special import betaln

from engine.arrays import Floats


class NormalGamma(NamedTuple):
    """λ ~ Gamma(a, rate b) and μ ~ Normal(m, 1/(βλ)). The defaults are the article's prior."""

    m: float = 0.0
    beta: float = 1.0
    a: float = 1.0
    b: float = 1.0

    def given(self, values: list[float]) -> "NormalGamma":
        m, beta, a, b = self
        for x in values:
            b += beta * (x - m) ** 2 / (2 * (beta + 1))
            m = (beta * m + x) / (beta + 1)
            beta += 1
            a += 0.5
        return NormalGamma(m, beta, a, b)

    def predictive(self, x: Floats) -> Floats:
        """The density of the next value: Student's t, with scale √(b(β + 1)/(aβ))."""
        m, beta, a, b = self
        return student_density(x, 2 * a, m, np.sqrt(b * (beta + 1) / (a * beta)))


def student_density(
    x: Floats, freedom: Floats | float, centre: Floats | float, scale: Floats | float
) -> Floats:
    log_kernel = -(freedom + 1) / 2 * np.log1p(((x - centre) / scale) ** 2 / freedom)
    density: Floats = np.exp(log_kernel - betaln(0.5, freedom / 2)) / (scale * np.sqrt(freedom))
    return density
