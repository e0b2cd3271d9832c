"""Chooses a place: the rules say which are possible, and the model which of those."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import ceil

from msgspec.structs import replace

from bot.core.conversation.turn import Turn
from bot.core.lunch.buttons import WhereTo
from bot.core.lunch.model import picker
from bot.core.places import editing
from bot.core.rules.diets import Fit
from bot.core.rules.filters import Day, Filter, Obstacle
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.screens import in_rows, my_lunch, team_settings
from bot.core.saying.wording import commas
from bot.core.state.card import Card
from bot.core.state.chat import DAY
from bot.core.state.records import Lunch, Picked, Place, Ruled, Unruled
from engine import Picker

ASK_BACK_DAYS = 7  # after which nobody remembers a lunch well enough to rate it
NEW_FOR_DAYS = 30  # a place that is added to a going list gets its turn within these
FIRST_LUNCHES = 5
BETWEEN_TURNS = 4  # lunches at known places, before a new one gets its turn


_WHY_NOT = {
    "closed": N_("{place} is closed today."),
    "hours": N_("By its opening hours, {place} is not open for lunch today."),
    "far": N_("{place} is beyond today's longest walk."),
    "dear": N_("{place} is over today's budget."),
}
_COUNTS = {
    "closed": N_("{n} closed today"),
    "hours": N_("{n} not open for lunch"),
    "far": N_("{n} too far"),
    "dear": N_("{n} over budget"),
    "avoided": N_("{n} tagged {tags}"),
    "untagged": N_("{n} not tagged {tags}"),
}


class Chooser:
    def __init__(self, turn: Turn, wishes: Sequence[Ruled | Unruled] = ()) -> None:
        self.turn, self.day = turn, Day.of(turn.chat, turn.today, wishes)
        self._obstacles = {place.id: self.day.obstacle(place) for place in turn.chat.listed}

    @cached_property
    def possible(self) -> list[str]:
        """Refuses if no place fits."""
        if not self._obstacles:
            raise Refusal(editing.ask(), in_rows(editing.find_nearby(self.turn), 1))
        if not (found := [id for id, obstacle in self._obstacles.items() if not obstacle]):
            raise _nothing_fits(Counter(filter(None, self._obstacles.values())))
        return found

    @cached_property
    def _model(self) -> Picker:
        return picker(self.turn.chat, self._visits)

    @cached_property
    def _visits(self) -> list[Card[Lunch]]:
        return self.turn.chat.visits(self.turn.today)

    def pick(self, only: list[str] | None = None) -> Picked:
        """`only` are some of the possible places."""
        among = self._varied(only or self.possible)
        checked = self._best_checked(among)
        newcomers = self._newcomers(checked)
        pick = self.describe(self._draw(newcomers or checked), "new" if newcomers else "")
        if checked == among:
            return pick
        otherwise = self._draw(self._newcomers(among) or among)
        return pick if otherwise in checked else replace(pick, passed_over=otherwise)

    def several(self, n: int) -> list[str]:
        """Different places, each from a draw of its own."""
        chosen: list[str] = []
        while len(chosen) < n and (left := [id for id in self.possible if id not in chosen]):
            chosen.append(self._draw(self._best_checked(self._varied(left))))
        return chosen

    def _draw(self, among: list[str]) -> str:
        """At first the few who have spoken up are not all who eat, so it picks for anyone."""
        is_young = len(self._visits) < FIRST_LUNCHES
        eaters = None if is_young else sorted(self.day.eaters) or None
        return self._model.pick(self.turn.today, self.turn.rng, among=among, eaters=eaters)

    def _varied(self, among: list[str]) -> list[str]:
        """Less those that rest, of which the oldest gives way first."""
        chat, today, fitting = self.turn.chat, self.turn.today, len(among)
        turned_down = [card.place for card in chat.lunches_on(today) if card.replaced]
        rested = [place for place, until in chat.setup.resting.items() if today < until]
        for place in (*reversed(turned_down), *map(chat.merged_into, rested)):
            among = [id for id in among if id != place] or among
        standing = chat.lunch_on(today)  # a vote may keep it
        recent = [card.place for card in reversed(self._visits) if card is not standing]
        fewest = ceil(fitting / 2) if chat.settings.at_most_half else 1
        for place in recent[: chat.settings.variety]:
            if len(among) > fewest:
                among = [id for id in among if id != place]
        return among

    def _best_checked(self, among: list[str]) -> list[str]:
        places = self.turn.chat.places
        doubts = {id: [*self.day.fits(places[id]).values()].count(Fit.DOUBTFUL) for id in among}
        fewest = min(doubts.values())
        return [id for id in among if doubts[id] == fewest]

    def _newcomers(self, among: list[str]) -> list[str]:
        """The model may take months to try a new place, but whoever added it hopes to go soon."""
        chat, visits = self.turn.chat, self._visits
        known = {card.place for card in visits[:-BETWEEN_TURNS]}
        if not known or any(card.place not in known for card in visits[-BETWEEN_TURNS:]):
            return []
        known.update(card.place for card in chat.lunches[-100:])
        times = (chat.deliveries.of(card.id).posted_at for card in visits)
        first_lunch = next(filter(None, times), self.turn.stamp)
        since = max(self.turn.stamp - NEW_FOR_DAYS * DAY, first_lunch)
        return [id for id in among if id not in known and chat.added.get(id, 0) > since]

    def describe(self, place: str, reason: str = "", *, insisted: bool = False) -> Picked:
        """The card for a place. If the last lunch went unrated, its card is to ask again."""
        turn, day = self.turn, self.turn.today
        chat, visits = turn.chat, self._visits
        here = [card for card in visits if card.place == place]
        belief = self._model.course(place, [day])[0]
        unrated = [
            c for c in visits[-1:] if not c.ratings and 0 < (day - c.day).days <= ASK_BACK_DAYS
        ]
        turn.stale += unrated
        return Picked(
            turn.new_id(chat.cards),
            day,
            place,
            reason=reason or self._model.explain(place, day).name.lower(),
            visits=len(here),
            days_since=max((day - here[-1].day).days, 0) if here else 0,
            expected=round(belief.mean) if any(card.ratings for card in here) else None,
            in_thumbs=chat.settings.lunch_model == "thumbs",
            asks=unrated[0].id if unrated else "",
            needed=self._in_the_way("untagged"),
            avoided=self._in_the_way("avoided"),
            insisted=insisted,
        )

    def _in_the_way(self, why: str) -> tuple[str, ...]:
        found = (o.tags for o in self._obstacles.values() if o and o.why == why)
        return tuple(dict.fromkeys(tag for tags in found for tag in tags))


def why_not(place: Place, obstacle: Obstacle) -> str:
    """It says nothing of anyone's own rules."""
    if obstacle.why in _WHY_NOT:
        return _(_WHY_NOT[obstacle.why], place=place.name)
    if obstacle.tags:
        need, avoid = (
            obstacle.tags if obstacle.why == why else () for why in ("untagged", "avoided")
        )
        rule = Filter(need, avoid).name()
        return _("{place} doesn't fit today: {rule}.", place=place.name, rule=rule)
    return _("{place} doesn't fit today.", place=place.name)


def _nothing_fits(obstacles: Counter[Obstacle]) -> Refusal:
    """Where anyone's own rule plays a part, even the other counts would give its share away."""
    ways_out = ((Button(_("Choose a place"), WhereTo()),), (team_settings(), my_lunch()))
    if Obstacle("personal") in obstacles:
        return Refusal(_("No place fits today."), ways_out)
    counts = sorted(obstacles.most_common(), key=lambda count: bool(count[0].tags))
    why = commas(_(_COUNTS[o.why], n=n, tags=commas(o.tags)) for o, n in counts[:5])
    return Refusal(_("No place fits today: {why}.", why=why), ways_out)
