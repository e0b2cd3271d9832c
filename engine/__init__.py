"""The maths: which place to eat at and which mix to pour. No I/O, clock or global randomness."""

from engine.lunch import (
    Belief,
    LunchModel,
    Opinion,
    Picker,
    Preference,
    ScoresModel,
    ThumbsModel,
    Visit,
)
from engine.mix import ArdModel, Mixer, MixModel, RbfModel, Remark, Tasting
from engine.rating import Rating

__all__ = [
    "ArdModel",
    "Belief",
    "LunchModel",
    "MixModel",
    "Mixer",
    "Opinion",
    "Picker",
    "Preference",
    "Rating",
    "RbfModel",
    "Remark",
    "ScoresModel",
    "Tasting",
    "ThumbsModel",
    "Visit",
]
