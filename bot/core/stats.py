"""`/stats`: what the models believe, in words and as a picture."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from bot.core import highball, models, names, places
from bot.core.cards import tally
from bot.core.chat import Card
from bot.core.messages import Message, Refusal
from bot.core.pictures import MixPicture, PlacesPicture
from bot.core.records import Lunch
from bot.core.turn import Turn
from bot.core.wording import chance, count, day_name, figures, lines, page, shorten
from engine import Belief, Picker

ROWS = 20
POINTS = np.linspace(0, 100, 201)


def stats(turn: Turn, text: str) -> None:
    word, rest = names.first_word(text)
    if word == "highball" and not rest:
        _mixes(turn)
        return
    if not turn.chat.listed:
        raise Refusal(places.ASK)
    paged = not text or (word == "page" and rest.isdecimal())
    place = None if paged else places.find(turn.chat, text)
    visits = turn.chat.visits()
    by_place = defaultdict(list)
    for card in visits:
        by_place[card.of.place].append(card)
    model = models.picker(turn.chat, visits)
    beliefs = model.summary(turn.today)
    rows = [_row(turn, model, n, row, by_place[row.place]) for n, row in enumerate(beliefs, 1)]
    unit = "Per cent 👍" if turn.chat.settings.lunch_model == "thumbs" else "Score out of 100"
    if place is None:
        title = f"📊 {count(len(beliefs), 'place')}, {count(len(visits), 'lunch')}"
        shown, footer = page(rows, rest, "/stats page", ROWS)
    else:
        title = f"📊 {place.name}"
        n = next(n for n, belief in enumerate(beliefs) if belief.place == place.id)
        shown = range(n, n + 1)
        latest = by_place[place.id][:-6:-1]
        footer = lines(
            " · ".join(places.details(place)),
            *(f"{day_name(card.day)}: {tally(card.ratings) or 'not rated'}" for card in latest),
        )
    text = lines(f"{unit}, with its 90% interval.", *(rows[n] for n in shown), footer)
    turn.answers.append(Message(text, title, place.link if place else ""))
    axis = unit.replace("👍", "thumbs up")
    turn.answers.append(Message(picture=_picture(turn, model, beliefs, shown, axis)))


def _row(turn: Turn, model: Picker, n: int, belief: Belief, visits: Sequence[Card[Lunch]]) -> str:
    name = shorten(turn.chat.places[belief.place].name)
    ratings = tally(chain.from_iterable(card.ratings for card in visits))
    facts = [f"{chance(belief.p_best)} chance best", count(len(visits), "visit"), ratings]
    return "\n    ".join(
        filter(
            None,
            [
                f"{n}. {name}: {belief.mean:.0f} ({belief.low:.0f}–{belief.high:.0f})",
                " · ".join(filter(None, facts)),
                figures(model.parameters(belief.place)),
            ],
        )
    )


def _picture(
    turn: Turn, model: Picker, beliefs: Sequence[Belief], shown: range, axis: str
) -> PlacesPicture:
    rows = [beliefs[n] for n in shown]
    order = {place.id: i for i, place in enumerate(turn.chat.listed)}
    return PlacesPicture(
        axis=axis,
        points=POINTS,
        numbers=tuple(n + 1 for n in shown),
        names=tuple(turn.chat.places[row.place].name for row in rows),
        density=model.density(turn.today, POINTS)[[order[row.place] for row in rows]],
        intervals=np.array([(row.low, row.mean, row.high) for row in rows]),
        p_best=np.array([row.p_best for row in rows]),
    )


def _mixes(turn: Turn) -> None:
    chat, recipe = turn.chat, turn.chat.recipe
    highball.check_tasted(chat)
    model = models.mixer(chat)
    picture = MixPicture.of(model, recipe.name, tuple(f"{i.name} ({i.unit})" for i in recipe.axes))
    parameters = figures(model.parameters())
    for n, ingredient in enumerate(recipe.axes):
        parameters = parameters.replace(f"length {n} ", f"{ingredient.name} length ")
    shares = sorted(
        zip(picture.importance, (i.name for i in recipe.axes), strict=True), reverse=True
    )
    matters = ", ".join(f"{name} {share:.0%}" for share, name in shares)
    if len(model.tastings) < 3:
        matters = "too early to say"
    text = lines(
        highball.describe_best(chat, model),
        f"What matters most: {matters}." if len(shares) > 1 else "",
        parameters,
    )
    turn.answers += [Message(text, f"📊 {recipe.name}"), Message(picture=picture)]
