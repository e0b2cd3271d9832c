"""The lunch article's two experiments: 10,000 lunches by thumbs, and 10,000 by scores."""

from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

import numpy as np

from engine.arrays import Floats
from engine.lunch import ScoresModel, ThumbsModel, Visit
from engine.rating import Rating

LUNCHES = 10_000
RATES = dict(zip("ABCDEFGHIJ", [0.2] * 4 + [0.4] * 4 + [0.45, 0.5], strict=True))
NORMALS = {"A": (0.0, 0.3), "B": (0.0, 3.0), "C": (2.0, 3.0), "D": (3.0, 3.0)}  # mean, sd
_DAY = date.min  # these models never look at the calendar

Model = TypeVar("Model", ThumbsModel, ScoresModel)


@dataclass(frozen=True)
class Run(Generic[Model]):
    model: Model
    chosen: list[str]
    rewards: Floats
    regret: float  # expected reward lost to always choosing the best place


def thumbs(rng: np.random.Generator) -> Run[ThumbsModel]:
    model, chosen, rewards = ThumbsModel(RATES), list[str](), np.zeros(LUNCHES)
    for t in range(LUNCHES):
        chosen.append(place := model.pick(_DAY, rng))
        rewards[t] = liked = rng.random() < RATES[place]
        model.observe(Visit(place, _DAY, (Rating("author", thumb=liked),)))
    return Run(model, chosen, rewards, _regret(RATES, chosen))


def scores(rng: np.random.Generator) -> Run[ScoresModel]:
    model, chosen, rewards = ScoresModel(NORMALS), list[str](), np.zeros(LUNCHES)
    for t in range(LUNCHES):
        chosen.append(place := model.pick(_DAY, rng))
        rewards[t] = score = rng.normal(*NORMALS[place])
        model.learn(place, [score])
    means = {place: mean for place, (mean, _) in NORMALS.items()}
    return Run(model, chosen, rewards, _regret(means, chosen))


def _regret(means: dict[str, float], chosen: list[str]) -> float:
    return max(means.values()) * len(chosen) - sum(means[place] for place in chosen)
