"""Which drink to mix next: GP-UCB over a grid of pourable mixes."""

from engine.mix.article import ArdModel, RbfModel
from engine.mix.mixer import Mixer, Tasting
from engine.mix.model import MixModel

__all__ = ["ArdModel", "MixModel", "Mixer", "RbfModel", "Tasting"]
