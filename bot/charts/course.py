"""One place over time: the estimate with its 90% band, and a dot for each rated visit."""

import numpy as np
from matplotlib.figure import Figure

from bot.charts.canvas import ACCENT, INK, MUTED, legible, png
from bot.core.saying.language import _
from bot.core.saying.pictures import CoursePicture
from bot.core.saying.wording import month_day


def draw(picture: CoursePicture) -> bytes:
    figure = Figure(figsize=(6.4, 4.4))
    axes = figure.add_axes((0.1, 0.2, 0.83, 0.62))
    x = np.array([day.toordinal() for day in picture.days])
    low, mean, high = picture.intervals.T
    axes.fill_between(x, low, high, color=ACCENT, alpha=0.18, lw=0, label=_("90% range"))
    axes.plot(x, mean, color=ACCENT, lw=2, label=_("estimate"))
    visited = [day.toordinal() for day, _points in picture.visits]
    points = [points for _day, points in picture.visits]
    if visited:
        axes.plot(visited, points, "o", mfc="white", mec=INK, clip_on=False, label=_("a visit"))

    shown = np.unique(np.linspace(0, len(x) - 1, 4).round().astype(int))
    year = x[-1] - x[0] > 300
    axes.set_xticks(x[shown], [month_day(picture.days[n], year=year) for n in shown])
    axes.set(xlim=(x[0], x[-1]), ylim=(max(min([low.min(), *points]) - 10, 0), 100))
    axes.grid(axis="y", color=MUTED, alpha=0.25)
    unit = _("Per cent thumbs up") if picture.in_thumbs else _("Score out of 100")
    axes.set_title(unit, loc="left", size=12, y=1, pad=8, color=MUTED)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3, frameon=False)
    figure.text(0.03, 0.965, legible(picture.name, 30), size=15, va="top")
    return png(figure)
