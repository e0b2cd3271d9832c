"""Visits, opinions and votes as two tables: the meals, and each reply to one.

All the opinions of a place are replies to one remembered meal. Each place on a ballot is an
imagined meal, which gets a thumb up from those who chose it and a thumb down from the others.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Flags, Floats, Ints
from engine.lunch.visit import Ballots, Opinions, Visit
from engine.rating import THUMB_BAR, Rating

EATEN, REMEMBERED = -1, -2  # a meal's source; an imagined one's is the number of its ballot
MOST_BALLOTS = 30


class Meals(NamedTuple):
    place: Ints
    day: Floats
    source: Ints
    after: Ints  # how many of the visits came before it

    @property
    def is_imagined(self) -> Flags:
        """Whether each stands for a place on a ballot."""
        return self.source >= 0


class Replies(NamedTuple):
    meal: Ints
    rater: Ints
    thumb: Flags
    mark: Floats  # the score, or the usual bar for a thumb
    side: Floats  # +1 for "above the mark", −1 for "below it", 0 for "exactly"


class History(NamedTuple):
    meals: Meals
    replies: Replies
    raters: dict[str, int]
    visits: list[tuple[int, int]]  # each a place and a day, whether or not it was rated


class _Meal(NamedTuple):
    place: str
    day: float
    source: int
    after: int
    ratings: Sequence[Rating]


def tabulate(
    visits: Sequence[Visit], opinions: Opinions, ballots: Ballots, places: Mapping[str, int]
) -> History:
    """A score of 0 or 100 says only that it was off the scale."""
    meals = [*_eaten(visits), *_remembered(opinions), *_imagined(ballots, visits)]
    ratings = [rating for meal in meals for rating in meal.ratings]
    raters = {name: r for r, name in enumerate(sorted({rating.rater for rating in ratings}))}
    score = np.array([np.nan if rating.score is None else rating.score for rating in ratings])
    up, thumb = np.array([rating.thumb for rating in ratings], bool), np.isnan(score)
    table = Meals(
        place=np.array([places[meal.place] for meal in meals], np.intp),
        day=np.array([meal.day for meal in meals], float),
        source=np.array([meal.source for meal in meals], np.intp),
        after=np.array([meal.after for meal in meals], np.intp),
    )
    replies = Replies(
        meal=np.arange(len(meals)).repeat([len(meal.ratings) for meal in meals]),
        rater=np.array([raters[rating.rater] for rating in ratings], np.intp),
        thumb=thumb,
        mark=np.where(thumb, THUMB_BAR, score),
        side=1.0 * (up | (score == 100)) - ((thumb & ~up) | (score == 0)),
    )
    eaten = [(places[visit.place], visit.day.toordinal()) for visit in visits]
    return History(table, replies, raters, eaten)


def _eaten(visits: Sequence[Visit]) -> list[_Meal]:
    rated = ((n, visit) for n, visit in enumerate(visits) if visit.ratings)
    return [_Meal(v.place, v.day.toordinal(), EATEN, n, v.ratings) for n, v in rated]


def _remembered(opinions: Opinions) -> list[_Meal]:
    """Each is dated by its opinions' mean day, and comes after no visit, so it is not dulled."""
    days = {p: [opinion.day.toordinal() for opinion in opinions[p].values()] for p in opinions}
    return [
        _Meal(place, sum(days[place]) / len(days[place]), REMEMBERED, 0, opinions.of(place))
        for place in sorted(opinions)
    ]


def _imagined(ballots: Ballots, visits: Sequence[Visit]) -> list[_Meal]:
    meals = []
    for number, (day, offered) in enumerate(sorted(ballots)[-MOST_BALLOTS:]):
        after, votes = sum(visit.day < day for visit in visits), ballots[day, offered].items()
        for place in offered:
            thumbs = [Rating(rater, thumb=chosen == place) for rater, chosen in votes]
            meals.append(_Meal(place, day.toordinal(), number, after, thumbs))
    return meals
