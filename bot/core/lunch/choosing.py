"""Chooses a place: the rules say which are possible, and the model which of those."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from bot.core.conversation.turn import Turn
from bot.core.lunch.model import picker
from bot.core.places import editing
from bot.core.rules.filters import Day, Obstacle
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas
from bot.core.state.chat import DAY
from bot.core.state.records import Picked, Ruled, Unruled
from engine import Picker

ASK_BACK_DAYS = 7  # after which nobody remembers a lunch well enough to rate it
NEW_FOR_DAYS = 30  # a place that is added to a going list gets its turn within these
BETWEEN_TURNS = 4  # lunches at known places, before a new one gets its turn


class Chooser:
    def __init__(self, turn: Turn, wishes: Sequence[Ruled | Unruled] = ()) -> None:
        """Refuses if no place fits."""
        self.turn, self.day = turn, Day.of(turn.chat, turn.today, wishes)
        self._obstacles = {place.id: self.day.obstacle(place) for place in turn.chat.listed}
        self.possible = [id for id, obstacle in self._obstacles.items() if not obstacle]
        if not self._obstacles:
            raise Refusal(editing.ask())
        if not self.possible:
            counts = Counter(filter(None, self._obstacles.values())).most_common()
            counts.sort(key=lambda count: bool(count[0].tags))
            why = commas(_count(obstacle, n) for obstacle, n in counts[:5])
            raise Refusal(_("No place fits today: {why}. See /lunch settings", why=why))

    @cached_property
    def _model(self) -> Picker:
        return picker(self.turn.chat, self.turn.chat.visits(self.turn.today))

    def pick(self) -> Picked:
        among = self._varied(self.possible)
        if newcomers := self._newcomers(among):
            return self.describe(self._draw(newcomers), "new")
        return self.describe(self._draw(among))

    def several(self, n: int) -> list[str]:
        """Different places, each from a draw of its own."""
        chosen: list[str] = []
        while len(chosen) < n and (left := [id for id in self.possible if id not in chosen]):
            chosen.append(self._draw(self._varied(left)))
        return chosen

    def _draw(self, among: list[str]) -> str:
        eaters = sorted(self.day.eaters) or None
        return self._model.pick(self.turn.today, self.turn.rng, among=among, eaters=eaters)

    def _varied(self, among: list[str]) -> list[str]:
        """Less today's earlier picks and the latest lunches; the oldest gives way first."""
        chat = self.turn.chat
        passed_over = [card for card in chat.lunches_on(self.turn.today) if card.replaced]
        standing = chat.lunch_on(self.turn.today)  # a vote may keep it
        recent = [card for card in reversed(chat.visits(self.turn.today)) if card is not standing]
        for card in (*reversed(passed_over), *recent[: chat.settings.variety]):
            among = [id for id in among if id != card.place] or among
        return among

    def _newcomers(self, among: list[str]) -> list[str]:
        """The model may take months to try a new place, but whoever added it hopes to go soon."""
        chat = self.turn.chat
        visits = chat.visits(self.turn.today)
        known = {card.place for card in visits[:-BETWEEN_TURNS]}
        if not known or any(card.place not in known for card in visits[-BETWEEN_TURNS:]):
            return []
        known.update(card.place for card in chat.lunches[-100:])
        times = (chat.deliveries.of(card.id).posted_at for card in visits)
        first_lunch = next(filter(None, times), self.turn.stamp)
        since = max(self.turn.stamp - NEW_FOR_DAYS * DAY, first_lunch)
        return [id for id in among if id not in known and chat.added.get(id, 0) > since]

    def describe(self, place: str, reason: str = "") -> Picked:
        """The card for a place. If the last lunch went unrated, its card is to ask again."""
        turn, day = self.turn, self.turn.today
        chat, visits = turn.chat, turn.chat.visits(turn.today)
        here = [card for card in visits if card.place == place]
        belief = next(row for row in self._model.summary(day) if row.place == place)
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
        )

    def _in_the_way(self, why: str) -> tuple[str, ...]:
        found = (o.tags for o in self._obstacles.values() if o and o.why == why)
        return tuple(dict.fromkeys(tag for tags in found for tag in tags))


def _count(obstacle: Obstacle, n: int) -> str:
    match obstacle.why:
        case "closed":
            return _("{n} closed today", n=n)
        case "personal":
            return _("{n} ruled out by personal rules", n=n)
        case "avoided":
            return _("{n} tagged {tags}", n=n, tags=commas(obstacle.tags))
    return _("{n} not tagged {tags}", n=n, tags=commas(obstacle.tags))
