"""Which drink to mix next: GP-UCB over a grid of pourable mixes.

`mixer` is what all the models answer, and `article` holds the article's two. The default, `model`,
draws `hills` (blended by `borrowing`), weighs them by `remarks`, and fits a `gp` around them to the
pooled `evidence`, at each of the `scales`.

    d         ingredients; a mix is d amounts
    n         candidates, the mixes that can be poured
    m         sites, the different mixes that were rated
    f         the score that these raters would give a mix on average, in points from 0 to 100
    guess     one whole taste that f might resemble: a hill, perhaps blended with another recipe
    relief    the share of a guess's height that f has
    signal    the sd of f around the guess
    noise     the sd of one score around f and its rater's offset
    scale     one setting of relief, signal and noise
    draw      one guess at one scale; the posterior is an even mixture of draws
    Λ         (m, m) the precision of the sites' scores, in units of 1 / noise²
    z         a mix rescaled to run from −1 to 1 over each ingredient's range

Tables with an entry for every guess or candidate are in single precision (`Singles`), which the
timings in docs/figures.md depend on. Whatever is solved or factorised is in double.
"""

from engine.mix.article import ArdModel, RbfModel
from engine.mix.mixer import Mixer
from engine.mix.model import MixModel
from engine.mix.tasting import Remark, Tasting

__all__ = ["ArdModel", "MixModel", "Mixer", "RbfModel", "Remark", "Tasting"]
