"""The drink model's posterior: a map of its mean, and slices through the best mix."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from bot.charts.canvas import ACCENT, INK, MUTED, WARM, legible, png
from bot.core.saying.language import _
from bot.core.saying.pictures import Z90, MixPicture
from engine.arrays import Floats

GOLD = "#ffb000"
MOST_DOTS, MOST_LABELS = 300, 14


def draw(picture: MixPicture) -> bytes:
    """Two ingredients make a map, above a slice. Any other number get a slice each."""
    varies = np.ptp(picture.candidates, axis=0) > 0
    order = np.lexsort((-picture.importance, ~varies)).tolist()[: max(varies.sum(), 1)]
    if len(order) == 2:
        figure = Figure(figsize=(6.4, 8.6))
        _map(figure.add_axes((0.13, 0.56, 0.74, 0.325)), picture, *order)
        panels = [figure.add_axes((0.13, 0.115, 0.74, 0.265))]
    else:
        row = 3.2 if len(order) == 1 else 1.25  # inches
        height = 1.5 + (row + 0.65) * len(order)
        figure = Figure(figsize=(6.4, height))
        bottoms = (1 + (row + 0.65) * n for n in reversed(range(len(order))))
        panels = [figure.add_axes((0.13, y / height, 0.74, row / height)) for y in bottoms]
    for axes, across in zip(panels, order, strict=False):
        keys = _slice(axes, picture, across, headed=axes is panels[0])
    _legend(panels[-1], keys)
    top = 1 - 0.15 / figure.get_figheight()
    figure.text(0.03, top, legible(picture.title, 30), size=15, va="top")
    return png(figure)


def _map(axes: Axes, picture: MixPicture, across: int, up: int) -> None:
    xs, column = np.unique(picture.candidates[:, across], return_inverse=True)
    ys, row = np.unique(picture.candidates[:, up], return_inverse=True)
    cells = np.full((len(ys), len(xs)), np.nan)
    cells[row, column] = picture.mean
    low, high = np.nanmin(cells), np.nanmax(cells)
    low, high = min(low, (low + high) / 2 - 5), max(high, (low + high) / 2 + 5)
    mesh = axes.pcolormesh(xs, ys, cells, cmap="YlGnBu", vmin=low, vmax=high)
    axes.figure.colorbar(mesh, axes.inset_axes((1.03, 0, 0.035, 1)), ticks=MaxNLocator(4))
    limits = np.array([axes.dataLim.intervalx, axes.dataLim.intervaly])
    axes.set(xlim=limits[0], ylim=limits[1])

    spots, scores = _spots(picture.tasted[:, [across, up]], picture.points)
    shown = ((spots >= limits[:, 0]) & (spots <= limits[:, 1])).all(axis=1)
    every = 1 + shown.sum() // MOST_DOTS
    spots, scores = spots[shown][::every], scores[shown][::every]
    labelled = len(spots) <= MOST_LABELS
    axes.plot(*spots.T, "o", ms=19 if labelled else 5, mfc="white", mec=INK, clip_on=False)
    for (x, y), score in zip(spots, scores, strict=True) if labelled else ():
        axes.text(x, y, f"{score:.0f}", size=10, ha="center", va="center_baseline", zorder=5)

    keys = [Line2D([], [], ls="", marker="o", mfc="white", mec=INK, ms=9, label=_("tasted"))]
    best = _("best"), picture.best, "s", 24, GOLD
    suggested = _("next"), picture.suggested, "o", 31, WARM
    marks = [best, suggested] if len(picture.tasted) else [suggested]
    for label, mix, marker, size, colour in marks:
        x, y = picture.candidates[mix, [across, up]]
        axes.plot(x, y, marker, ms=size, mec=colour, mfc="none", mew=2.5, clip_on=False)
        keys.append(Line2D([], [], ls="", marker=marker, mec=colour, mfc="none", mew=2, ms=9))
        keys[-1].set_label(label)
    _legend(axes, keys)

    heading = _("Expected score")
    if off_map := int((~shown).sum()):
        heading += "\n" + _("Tasted mixes beyond the map: {n}", n=off_map)
    _label(axes, heading, _name(picture, across), _name(picture, up))
    _ticks(axes, xs, ys)


def _slice(axes: Axes, picture: MixPicture, across: int, *, headed: bool) -> list[Line2D]:
    """Along one ingredient, with the others as in the best mix; in an experiment, the next."""
    through = picture.best if picture.acquisition is None else picture.suggested
    centre = picture.candidates[through]
    others = [k for k in range(len(centre)) if k != across]
    rows = np.flatnonzero((picture.candidates[:, others] == centre[others]).all(axis=1))
    rows = rows[picture.candidates[rows, across].argsort()]
    x, mean, reach = picture.candidates[rows, across], picture.mean[rows], Z90 * picture.sd[rows]
    low, high = (mean - reach).clip(0, 100), (mean + reach).clip(0, 100)
    if len(rows) == 1:
        axes.vlines(x, low, high, color=ACCENT, alpha=0.18, lw=20)
    axes.fill_between(x, low, high, color=ACCENT, alpha=0.18, lw=0)
    keys = axes.plot(
        x, mean, ".-" if len(x) < 30 else "-", color=ACCENT, label=_("estimate, 90% range")
    )

    on_slice = np.isclose(picture.tasted[:, others], centre[others]).all(axis=1)
    poured = picture.tasted[:, across]
    on_slice &= np.abs(poured - poured.clip(x[0], x[-1])) <= np.ptp(x) / 4
    dots = poured[on_slice][-MOST_DOTS:], picture.points[on_slice][-MOST_DOTS:]
    axes.plot(*dots, "o", mfc="white", mec=INK, ms=7 if len(dots[0]) < 40 else 3, clip_on=False)

    keys.append(Line2D([], [], ls="", marker="o", mfc="white", mec=INK, label=_("tasted")))
    if picture.acquisition is None:
        axes.plot(
            centre[across],
            picture.mean[through],
            "s",
            ms=15,
            mec=GOLD,
            mfc="none",
            mew=2.5,
            clip_on=False,
        )
        keys.append(Line2D([], [], ls="", marker="s", mec=GOLD, mfc="none", mew=2, label=_("best")))
    else:
        keys.append(_acquisition(axes, x, picture.acquisition[rows]))
    heading = _("Changing one thing from the best mix") if others else _("Expected score")
    if picture.acquisition is not None:
        heading = ", ".join(f"{_name(picture, k, 16)} = {centre[k]:g}" for k in others)
    _label(axes, heading if headed else "", _name(picture, across), _("score"))
    axes.grid(axis="y", color=MUTED, alpha=0.25)
    _ticks(axes, x)
    return keys


def _acquisition(axes: Axes, x: Floats, values: Floats) -> Line2D:
    """The article's acquisition adds a variance, so it may need an axis of its own."""
    scale = axes.twinx() if values.max() > 115 else axes
    if scale is not axes:
        scale.tick_params(axis="y", colors=WARM)
        scale.locator_params(axis="y", nbins=3)
    scale.plot(x, values, "--", color=WARM)
    scale.plot(x[values.argmax()], values.max(), "o", color=WARM, ms=9, clip_on=False)
    return Line2D([], [], ls="--", marker="o", color=WARM, label=_("worth a try"))


def _spots(places: Floats, points: Floats) -> tuple[Floats, Floats]:
    """The distinct places on the map, and the mean rating at each."""
    spots, spot = np.unique(places, axis=0, return_inverse=True)
    return spots, np.bincount(spot, points) / np.bincount(spot)


def _name(picture: MixPicture, k: int, width: int = 22) -> str:
    """An axis's name, or its number if the fonts can draw nothing but its unit."""
    name = legible(picture.axes[k], width)
    readable = any(c.isalnum() for c in name.partition("(")[0])
    return name if readable else legible(f"#{k + 1} {name}", width)


def _label(axes: Axes, heading: str, x: str, y: str) -> None:
    """Fixed positions spare matplotlib from measuring every tick."""
    axes.set_title(heading, loc="left", size=12, y=1, pad=10)
    axes.set_xlabel(x)
    axes.set_ylabel(y)
    axes.xaxis.set_label_coords(0.5, _below(axes, 0.32))
    axes.yaxis.set_label_coords(-0.11, 0.5)


def _ticks(axes: Axes, xs: Floats, ys: Floats | None = None) -> None:
    """Pourable amounts, thinned to six or so."""
    axes.set_xticks(xs[:: 1 + len(xs) // 7])
    if ys is None:
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=(1, 2, 5, 10)))
    else:
        axes.set_yticks(ys[:: 1 + len(ys) // 7])


def _legend(axes: Axes, keys: list[Line2D]) -> None:
    place = 0.5, _below(axes, 0.5)
    axes.legend(handles=keys, loc="upper center", bbox_to_anchor=place, ncols=3, frameon=False)


def _below(axes: Axes, inches: float) -> float:
    return -inches * axes.figure.dpi / axes.bbox.height
