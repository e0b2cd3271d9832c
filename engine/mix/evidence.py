"""Any number of ratings, reduced to one noisy score at each of a bounded number of sites.

    rating = f(site) + offset(rater) + noise / √weight

Offsets are normal and sum to zero, so f is what these raters would give on average. They are
integrated out, which leaves the sites' scores with covariance noise² × Λ⁻¹.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import erfcx

from engine.arrays import Floats, Ints
from engine.mix.tasting import Tasting
from engine.rating import THUMB_BAR

OFFSET_SD = 0.6  # of a rater's offset, in noise sds
THUMB_SD = 16.0  # how far the score behind a thumb may be from that mix's scores
LONE_THUMB_SD = 28.0  # and from the bar, when the mix has no scores
BAR_WEIGHT = 0.1  # of the bar among those scores
WORTH_SCALE = 20.0  # points that make a mix e times as worth keeping apart
THUMB_WEIGHT = 0.25  # against 1 for a score


@dataclass(frozen=True)
class Evidence:
    sites: Floats  # (m, d) amounts
    scores: Floats  # (m,)
    precision: Floats  # (m, m) Λ
    scatter: float  # the sum of squares among ratings of the same site
    repeats: int  # its degrees of freedom
    thumb_share: float  # of the total weight


def pool(tastings: Sequence[Tasting], span: Floats, most_sites: int) -> Evidence:
    """Pool rated tastings; `span` holds each ingredient's range."""
    if not tastings:
        return Evidence(np.zeros((0, len(span))), np.zeros(0), np.zeros((0, 0)), 0.0, 0, 0.0)
    mixes: dict[tuple[float, ...], int] = {}
    raters: dict[str, int] = {}
    poured = [mixes.setdefault(tuple(tasting.mix), len(mixes)) for tasting in tastings]
    ratings = [rating for tasting in tastings for rating in tasting.ratings]
    site = np.repeat(poured, [len(tasting.ratings) for tasting in tastings])
    rater = np.array([raters.setdefault(rating.rater, len(raters)) for rating in ratings])
    thumb = np.array([0 if r.thumb is None else 1 if r.thumb else -1 for r in ratings])
    points = _read_thumbs(np.array([r.score or 0.0 for r in ratings], float), thumb, site)
    weight = np.where(thumb, THUMB_WEIGHT, 1.0)

    sites = np.array(list(mixes), float)
    if len(sites) > most_sites:
        sites, merged = _merge(sites, span, site, points, most_sites)
        site = merged[site]
    scores, precision, scatter = _without_offsets(site, rater, points, weight)
    repeats, thumbs = len(ratings) - len(sites), weight[thumb != 0].sum()
    scatter += thumbs * THUMB_SD**2 * repeats / len(ratings)
    return Evidence(sites, scores, precision, scatter, repeats, thumbs / weight.sum())


def _read_thumbs(score: Floats, thumb: Ints, site: Ints) -> Floats:
    """Replace each thumb (±1) by the mean of a normal cut off at the bar: μ ± s φ(z) / Φ(z).

    μ and s come from the same mix's scores, so a thumb up never drags down a mix scored 90.
    """
    scores = np.bincount(site, thumb == 0)[site]
    expected = (np.bincount(site, score)[site] + BAR_WEIGHT * THUMB_BAR) / (scores + BAR_WEIGHT)
    spread = np.where(scores, THUMB_SD, LONE_THUMB_SD)
    z = thumb * (expected - THUMB_BAR) / spread
    guess = expected + thumb * spread * np.sqrt(2 / np.pi) / erfcx(-z / np.sqrt(2))
    return np.where(thumb, guess, score)


def _merge(
    mixes: Floats, span: Floats, site: Ints, points: Floats, count: int
) -> tuple[Floats, Ints]:
    """Cluster mixes by farthest points, most finely where they are good and often rated."""
    ratings = np.bincount(site)
    worth = np.sqrt(ratings) * np.exp(np.bincount(site, points) / ratings / WORTH_SCALE)
    x = np.ascontiguousarray((mixes / span).T)
    gap, cluster, seed = np.full(len(mixes), np.inf), np.zeros(len(mixes), np.intp), worth.argmax()
    for k in range(count):
        to_seed = np.square(x - x[:, seed, None]).sum(axis=0)
        cluster[to_seed < gap] = k
        gap = np.minimum(gap, to_seed)
        seed = (gap * worth).argmax()
    totals = np.column_stack([np.bincount(cluster, ratings * amounts) for amounts in mixes.T])
    return totals / np.bincount(cluster, ratings)[:, None], cluster


def _without_offsets(
    site: Ints, rater: Ints, points: Floats, weight: Floats
) -> tuple[Floats, Floats, float]:
    """Weighted least squares with the raters' offsets eliminated: Λ = D − B C⁻¹ Bᵀ.

    D, B and C are the normal equations' blocks for site × site, site × rater and rater × rater.
    Returns the sites' scores, Λ and the residual sum of squares.
    """
    m, r = site.max() + 1, rater.max() + 1
    table = np.bincount(site * r + rater, weight, m * r).reshape(m, r)
    centre = np.eye(r) - 1 / r
    b = table @ centre
    c_inverse = np.linalg.inv(centre * table.sum(axis=0) @ centre + np.eye(r) / OFFSET_SD**2)
    by_rater = centre @ np.bincount(rater, weight * points)
    by_site = np.bincount(site, weight * points) - b @ c_inverse @ by_rater
    precision = np.diag(table.sum(axis=1)) - b @ c_inverse @ b.T
    scores = np.linalg.solve(precision, by_site).astype(float)
    scatter = weight @ points**2 - by_rater @ c_inverse @ by_rater - by_site @ scores
    return scores, precision, max(float(scatter), 0.0)
