"""Which drink to mix next: GP-UCB over a grid of pourable mixes."""

from engine.mix.article import ArdModel, RbfModel
from engine.mix.mixer import Mixer
from engine.mix.model import MixModel
from engine.mix.tasting import Remark, Tasting

__all__ = ["ArdModel", "MixModel", "Mixer", "RbfModel", "Remark", "Tasting"]
