"""Gaussian process regression on places that wander, in linear time.

x(place, day) has standard deviation `spread`, and correlation ρ = exp(−gap/life) over a gap.
Sorted by place and day, it is a Markov chain with a tridiagonal precision Q.

Shapes: h hypotheses, n rows, c columns.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dptsv, dpttrf

from engine.arrays import Floats, Ints

LEAST_GAP = 1e-4  # days; rows of one day stay distinct, so that Q is finite


class Smoothed(NamedTuple):
    """With weights W, columns Z and the readings' covariance C = Q⁻¹ + W⁻¹."""

    columns: Floats  # (h, c, n): (Q + W)⁻¹ W Z
    variance: Floats  # (h, n): the diagonal of (Q + W)⁻¹
    gram: Floats  # (h, c, c): Zᵀ C⁻¹ Z
    log_det: Floats  # (h,): ln |C| + ln |W|


def smooth(
    place: Ints, day: Floats, columns: Floats, weight: Floats, spread: Floats, life: Floats
) -> Smoothed:
    """Rows are sorted by place and day. `weight` is (h, n); `spread` and `life` are (h, 1)."""
    gap = np.maximum(np.diff(day, append=0), LEAST_GAP)
    rho = np.exp(-gap / life) * (np.diff(place, append=-1) == 0)  # to the next row
    step = 1 / (spread**2 * (1 - rho**2))  # the precision of the next row, given this one
    diagonal = (np.roll(step, 1, axis=1) + rho**2 * step + weight).ravel()
    beside = (-rho * step).ravel()[:-1]  # the hypotheses lie end to end, unlinked

    weighted = columns[:, None, :] * weight
    forward, _, solved, _ = dptsv(diagonal, beside, weighted.reshape(len(columns), -1).T)
    backward, _, _ = dpttrf(diagonal[::-1], beside[::-1])
    smoothed = solved.T.reshape(weighted.shape).transpose(1, 0, 2)
    return Smoothed(
        smoothed,
        variance=1 / (forward + backward[::-1] - diagonal).reshape(weight.shape),
        gram=(columns - smoothed) @ weighted.transpose(1, 2, 0),
        log_det=np.log(forward.reshape(weight.shape) / step).sum(axis=1),
    )
