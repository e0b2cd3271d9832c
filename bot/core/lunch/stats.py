"""`/stats`: what the lunch model believes, in words and as a picture."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from bot.core.language import Words, _, ngettext
from bot.core.lunch import places
from bot.core.lunch.finding import find
from bot.core.lunch.model import picker
from bot.core.messages import Message, Refusal
from bot.core.parsing import names
from bot.core.pictures import PlacesPicture
from bot.core.state.card import Card
from bot.core.state.records import Lunch
from bot.core.tally import tally
from bot.core.turn import Turn
from bot.core.wording import chance, commas, day_name, dots, figures, lines, page, shorten
from engine import Belief, Picker

ROWS = 20
POINTS = np.linspace(0, 100, 201)
PAGE = Words("typed", "page")


def stats(turn: Turn, text: str) -> None:
    chat = turn.chat
    word, rest = names.first_word(text)
    if not chat.listed:
        raise Refusal(places.ask())
    paged = not text or (word in PAGE and rest.isdecimal())
    place = None if paged else find(chat, text)
    visits = chat.visits()
    by_place = defaultdict(list)
    for card in visits:
        by_place[card.place].append(card)
    model = picker(chat, visits)
    beliefs = model.summary(turn.today)

    def row(n: int) -> str:
        return _row(turn, model, n + 1, beliefs[n], by_place[beliefs[n].place])

    if place is None:
        title = commas(
            [
                ngettext("{n} place", "{n} places", len(beliefs)),
                ngettext("{n} lunch", "{n} lunches", len(visits)),
            ]
        )
        rows = list(map(row, range(len(beliefs))))
        shown, footer = page(rows, rest, _("/stats page"), ROWS)
        body = lines(*(rows[n] for n in shown), footer)
    else:
        title = place.name
        n = next(n for n, belief in enumerate(beliefs) if belief.place == place.id)
        shown = range(n, n + 1)
        body = lines(
            row(n), places.details(place, turn.today), *map(_visit, by_place[place.id][:-6:-1])
        )
    if chat.settings.lunch_model == "thumbs":
        unit = _("Per cent 👍, with its 90% interval.")
    else:
        unit = _("Score out of 100, with its 90% interval.")
    turn.outcome.answers += [
        Message(lines(unit, body), f"📊 {title}", place.link if place else ""),
        Message(picture=_picture(turn, model, beliefs, shown)),
    ]


def _visit(card: Card[Lunch]) -> str:
    ratings = tally(card.ratings) or _("not rated")
    return f"{day_name(card.day)}: {ratings}"


def _row(turn: Turn, model: Picker, n: int, belief: Belief, visits: Sequence[Card[Lunch]]) -> str:
    name = shorten(turn.chat.places[belief.place].name)
    heading = f"{n}. {name}: {belief.mean:.0f} ({belief.low:.0f}–{belief.high:.0f})"
    facts = dots(
        _("{chance} chance best", chance=chance(belief.p_best)),
        ngettext("{n} visit", "{n} visits", len(visits)),
        tally(chain.from_iterable(card.ratings for card in visits)),
    )
    return "\n    ".join(filter(None, [heading, facts, figures(model.parameters(belief.place))]))


def _picture(turn: Turn, model: Picker, beliefs: Sequence[Belief], shown: range) -> PlacesPicture:
    rows = [beliefs[n] for n in shown]
    order = {place.id: i for i, place in enumerate(turn.chat.listed)}
    return PlacesPicture(
        in_thumbs=turn.chat.settings.lunch_model == "thumbs",
        points=POINTS,
        numbers=tuple(n + 1 for n in shown),
        names=tuple(turn.chat.places[row.place].name for row in rows),
        density=model.density(turn.today, POINTS)[[order[row.place] for row in rows]],
        intervals=np.array([(row.low, row.mean, row.high) for row in rows]),
        p_best=np.array([row.p_best for row in rows]),
    )
