"""One ridge a place: its posterior, with the mean and the 90% interval beneath."""

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from bot.charts.canvas import ACCENT, INK, MUTED, WARM, legible, png
from bot.core.saying.language import _
from bot.core.saying.pictures import PlacesPicture
from bot.core.saying.wording import chance

WIDTH, TOP, BOTTOM = 6.4, 0.4, 0.65  # inches


def draw(picture: PlacesPicture) -> bytes:
    n = len(picture.names)
    height = TOP + BOTTOM + max(0.46 * n, 1.6)
    figure = Figure(figsize=(WIDTH, height))
    axes = figure.add_axes((0.03, BOTTOM / height, 0.94, 1 - (TOP + BOTTOM) / height))
    base = -np.arange(n)
    low, mean, high = picture.intervals.T
    left, right = max(low.min() - 10, 0), min(high.max() + 10, 100)
    margin = (right - left) / 4

    density = np.nan_to_num(picture.density, posinf=0)
    ridges = 0.72 * density / np.maximum(density.max(axis=1, keepdims=True), 1e-12)
    seen = (picture.points >= left) & (picture.points <= right)
    x = np.r_[left, picture.points[seen], right]
    outlines = [
        np.c_[x, y + np.r_[0, ridge[seen], 0]] for y, ridge in zip(base, ridges, strict=True)
    ]
    colours = [WARM if number == 1 else ACCENT for number in picture.numbers]
    axes.add_collection(PolyCollection(outlines, facecolors=colours, alpha=0.35, linewidths=0))
    axes.hlines(base, low, high, colors=colours, linewidth=2.5)
    axes.scatter(mean, base, s=28, color=INK, zorder=3)

    edge = axes.get_yaxis_transform()
    for y, number, name, p_best in zip(
        base, picture.numbers, picture.names, picture.p_best, strict=True
    ):
        label = f"{number}. {legible(name, 20 if name.isascii() else 12)}"
        axes.text(0, y + 0.1, label, transform=edge)
        axes.text(1, y + 0.1, chance(p_best), transform=edge, ha="right")
    figure.text(0.97, 1 - 0.28 / height, _("Chance of being best"), ha="right", color=MUTED)

    step = 20 if right - left > 60 else 10
    ticks = np.arange(np.ceil(left / step) * step, right + 1e-9, step)
    axes.set(xlim=(left - 3 * margin, right + margin / 1.6), ylim=(0.7 - n, 0.85), yticks=[])
    axes.set_xticks(ticks)
    scores = _("Score out of 100: mean and 90% interval")
    thumbs = _("Per cent thumbs up: mean and 90% interval")
    axes.set_xlabel(thumbs if picture.in_thumbs else scores, loc="right")
    axes.grid(axis="x", color=MUTED, alpha=0.25)
    axes.spines["left"].set_visible(False)
    axes.spines["bottom"].set_bounds(left, right)
    return png(figure)
