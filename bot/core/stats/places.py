"""`/stats`: what the lunch model believes, in words and as a picture."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

import numpy as np

from bot.core.conversation.tally import history_line, tally
from bot.core.conversation.turn import Turn
from bot.core.lunch.model import picker
from bot.core.places import editing, opinions, summaries
from bot.core.places.finding import find
from bot.core.reading import names
from bot.core.reading.locales import Words
from bot.core.saying.language import _, ngettext
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.pictures import CoursePicture, PlacesPicture
from bot.core.saying.screens import MyFavourites, MyLunch, MyPlaces, back, rate_from_memory
from bot.core.saying.wording import chance, commas, dots, figures, lines, page, shorten, some
from bot.core.state.card import AnyCard
from bot.core.state.records import Place
from engine import Belief, Rating

ROWS, OWN_ROWS = 6, 5
LATEST_VISITS = 5  # that are listed for one place
LIKED = 50  # points, from which a place can be a favourite
POINTS = np.linspace(0, 100, 201)
COURSE_POINTS, COURSE_VISITS = 30, 100
PAGE = Words("page")


class Standings:
    """The places that have any rating, best first."""

    def __init__(self, turn: Turn) -> None:
        self.turn, chat = turn, turn.chat
        if not chat.listed:
            raise Refusal(editing.ask())
        self.lunches, self.opinions = chat.visits(), opinions.by_place(chat)
        self.visits: dict[str, list[AnyCard]] = defaultdict(list)
        for card in self.lunches:
            self.visits[card.place].append(card)
        self.model = picker(chat, self.lunches)
        self.in_thumbs = chat.settings.lunch_model == "thumbs"

    def ratings(self, place: str) -> list[Rating]:
        return [*self.opinions[place], *chain.from_iterable(c.ratings for c in self.visits[place])]

    def is_rated(self, place: str) -> bool:
        return bool(self.opinions[place]) or any(card.ratings for card in self.visits[place])

    def name(self, belief: Belief) -> str:
        return self.turn.chat.places[belief.place].name

    def row(self, number: int, belief: Belief) -> str:
        score = f"{belief.mean:.0f} ({belief.low:.0f}–{belief.high:.0f})"
        visits = len(self.visits[belief.place])
        facts = dots(
            _("{chance} chance best", chance=chance(belief.p_best)),
            ngettext("{n} visit", "{n} visits", visits) if visits else _("from memory"),
            tally(self.ratings(belief.place)),
        )
        parts = [f"{number}. {shorten(self.name(belief))}: {score}", facts]
        return "\n    ".join(filter(None, [*parts, figures(self.model.parameters(belief.place))]))

    def legend(self) -> str:
        unit = _(
            "Each has my estimate of its score out of 100, and the range it is 90% sure to be in."
        )
        if self.in_thumbs:
            unit = _(
                "Each has my estimate of its per cent of 👍, and the range it is 90% sure to be in."
            )
        return lines(
            unit,
            _(
                "Chance best is how likely it is to be your best place. "
                "The counts are all its ratings."
            ),
        )


def stats(turn: Turn, text: str) -> None:
    word, rest = names.first_word(text)
    standings = Standings(turn)
    if text and not (word in PAGE and rest.isdecimal()):
        _one_place(standings, find(turn.chat, text))
        return
    beliefs = standings.model.summary(turn.today)
    rated = [belief for belief in beliefs if standings.is_rated(belief.place)]
    untried = [shorten(p.name, 20) for p in turn.chat.listed if not standings.is_rated(p.id)]
    folded = (
        _("Not rated yet ({n}): {names}", n=len(untried), names=some(untried, 4)) if untried else ""
    )
    if untried and rated:
        theirs = sum(belief.p_best for belief in beliefs if not standings.is_rated(belief.place))
        folded = dots(folded, _("{chance} chance that one of them is best", chance=chance(theirs)))
    counts = (
        ngettext("{n} place", "{n} places", len(beliefs)),
        ngettext("{n} lunch", "{n} lunches", len(standings.lunches)),
    )
    title = f"📊 {commas(counts)}"
    if not rated:
        turn.say(folded, title, ((rate_from_memory(),),))
        return
    shown, more = page([""] * len(rated), rest, _("/stats page"), ROWS)
    rows = (standings.row(n + 1, rated[n]) for n in shown)
    turn.send(
        Message(lines(*rows, more, folded) + "\n\n" + standings.legend(), title),
        Message(picture=_picture(standings, [rated[n] for n in shown], shown)),
    )


def _picture(standings: Standings, rows: Sequence[Belief], shown: range) -> PlacesPicture:
    order = {place: i for i, place in enumerate(standings.model.places)}
    density = standings.model.density(standings.turn.today, POINTS)
    return PlacesPicture(
        in_thumbs=standings.in_thumbs,
        points=POINTS,
        numbers=tuple(n + 1 for n in shown),
        names=tuple(map(standings.name, rows)),
        density=density[[order[row.place] for row in rows]],
        intervals=np.array([(row.low, row.mean, row.high) for row in rows]),
        p_best=np.array([row.p_best for row in rows]),
    )


def _one_place(standings: Standings, place: Place) -> None:
    turn, visits = standings.turn, standings.visits[place.id]
    rated = [b for b in standings.model.summary(turn.today) if standings.is_rated(b.place)]
    rows = (standings.row(n, b) for n, b in enumerate(rated, 1) if b.place == place.id)
    text = lines(
        next(rows, _("Not rated yet.")),
        summaries.in_full(turn, place),
        *map(history_line, reversed(visits[-LATEST_VISITS:])),
    )
    turn.send(Message(text, f"📊 {place.name}", place.link))
    if standings.is_rated(place.id):
        turn.send(Message(picture=_course(standings, place)))


def _course(standings: Standings, place: Place) -> CoursePicture:
    def outcome(ratings: Sequence[Rating]) -> float:
        return float(np.mean([100 * r.liked if standings.in_thumbs else r.points for r in ratings]))

    today, memory = standings.turn.today, standings.model.memory or 0
    remembered = [c for c in standings.lunches[-memory:] if c.place == place.id and c.ratings]
    visits = tuple((card.day, outcome(card.ratings)) for card in remembered[-COURSE_VISITS:])
    span = max((today - visits[0][0]).days if visits else 0, 7)
    days_ago = np.unique(np.linspace(0, span, COURSE_POINTS).round())[::-1]
    days = tuple(today - timedelta(int(n)) for n in days_ago)
    course = np.array([(b.low, b.mean, b.high) for b in standings.model.course(place.id, days)])
    return CoursePicture(place.name, standings.in_thumbs, days, course, visits)


def own_favourites(turn: Turn, _screen: MyFavourites) -> Message:
    rows = [f"{n}. {shorten(name)}" for n, name in enumerate(_liked(turn)[:OWN_ROWS], 1)]
    text = lines(*rows) or _("No favourite yet. Give a thumb to the places that you know.")
    buttons = ((back(MyLunch()), Button(_("Places"), MyPlaces())),)
    return Message(text, _("My favourites"), buttons=buttons)


def _liked(turn: Turn) -> list[str]:
    """The names of those that the person has rated well, the best first."""
    standings, points = Standings(turn), {}
    for place in turn.chat.listed:
        if own := [r.points for r in standings.ratings(place.id) if r.rater == turn.person]:
            points[place.id] = float(np.mean(own))
    beliefs = standings.model.summary(turn.today, [turn.person])
    liked = [belief for belief in beliefs if points.get(belief.place, 0) >= LIKED]
    if turn.chat.settings.lunch_model != "team":  # the others can't tell people apart
        liked.sort(key=lambda belief: -points[belief.place])
    return list(map(standings.name, liked))
