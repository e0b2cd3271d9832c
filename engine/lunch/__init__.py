"""Where to eat: three Thompson samplers behind one protocol."""

from engine.lunch.belief import Belief
from engine.lunch.picker import Picker
from engine.lunch.scores import ScoresModel
from engine.lunch.team import LunchModel
from engine.lunch.thumbs import ThumbsModel
from engine.lunch.visit import Opinion, Preference, Visit

__all__ = [
    "Belief",
    "LunchModel",
    "Opinion",
    "Picker",
    "Preference",
    "ScoresModel",
    "ThumbsModel",
    "Visit",
]
