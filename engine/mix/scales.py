"""How strong a taste is and how noisy its ratings are: the settings that the GP weighs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints


class Kind(NamedTuple):
    chance: float
    relief: float  # the share of a hill's height that the taste has
    signal: float  # points: how far the taste strays from the hill
    noise: float  # points: the median of a log-normal prior


KINDS = (
    Kind(chance=0.17, relief=1.0, signal=5.0, noise=8.0),
    Kind(chance=0.44, relief=1.0, signal=9.0, noise=8.0),
    Kind(chance=0.12, relief=1.0, signal=16.0, noise=8.0),
    Kind(chance=0.25, relief=0.22, signal=5.0, noise=17.0),  # as real coffee drinkers are
    Kind(chance=0.02, relief=0.05, signal=1.5, noise=7.0),  # indifferent, and steady about it
)
NOISES = np.array([3.0, 4.5, 6.5, 9.0, 12.5, 17.5, 24.0])  # points
NOISE_SPREAD = 0.4  # the sd of ln noise
THUMB_PENALTY = 30.0  # off the log prior of a shallow taste, when every rating is a thumb
FLAT_RELIEF, FLAT_SIGNAL = 0.3, 0.6  # a flat taste has less of both; the signal is in noise sds


@dataclass(frozen=True)
class Scales:
    """A table with a row for each setting."""

    relief: Floats
    signal: Floats
    noise: Floats
    log_prior: Floats

    def __getitem__(self, rows: Ints) -> "Scales":
        return Scales(self.relief[rows], self.signal[rows], self.noise[rows], self.log_prior[rows])

    def log_prior_given(self, thumb_share: float) -> Floats:
        """Thumbs read alike whether or not the mixes taste alike, so they are fitted with hills."""
        log_prior: Floats = self.log_prior - THUMB_PENALTY * thumb_share**2 * (self.relief < 1)
        return log_prior

    @property
    def flat_share(self) -> float:
        """The share of rows in which mixes differ by less than ratings of one mix do."""
        flat = (self.relief < FLAT_RELIEF) & (self.signal < FLAT_SIGNAL * self.noise)
        return float(flat.mean())


def _every_kind_at_every_noise() -> Scales:
    rows = []
    for kind in KINDS:
        density = np.exp(-0.5 * (np.log(NOISES / kind.noise) / NOISE_SPREAD) ** 2)
        for noise, chance in zip(NOISES, kind.chance * density / density.sum(), strict=True):
            rows.append((kind.relief, kind.signal, noise, np.log(chance)))
    return Scales(*np.array(rows).T)


SCALES = _every_kind_at_every_noise()
