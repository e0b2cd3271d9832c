"""A card as the chat sees it now."""

from collections.abc import Iterable
from statistics import fmean

from bot.core.chat import AnyCard, Chat
from bot.core.messages import Button, Message
from bot.core.records import Drink, Lunch
from bot.core.wording import count, lines, shorten
from engine import Rating

SCORE_GUIDE = "40, a small glass goes down; 60, I could drink a pint; 80, delicious."


def tally(ratings: Iterable[Rating]) -> str:
    """Totals only, never who said what."""
    ups = downs = 0
    scores = []
    for rating in ratings:
        if rating.score is not None:
            scores.append(rating.score)
        elif rating.thumb:
            ups += 1
        else:
            downs += 1
    parts = [
        f"👍 {ups}" if ups else "",
        f"👎 {downs}" if downs else "",
        f"scores {round(fmean(scores), 1 if len(scores) == 1 else 0):g} ({len(scores)})"
        if scores
        else "",
    ]
    return " · ".join(filter(None, parts))


def render(chat: Chat, card: AnyCard) -> Message:
    if isinstance(card.of, Lunch):
        return _lunch(chat, card, card.of)
    return _drink(card, card.of)


def _lunch(chat: Chat, card: AnyCard, lunch: Lunch) -> Message:
    place = chat.places[lunch.place]
    if card.replaced:
        return _replaced(card, f"🍜 {place.name}")
    changes = [Button("Ate elsewhere", f"elsewhere|{card.id}")]
    if lunch.note:
        changes[:0] = (
            Button("Another", f"another|{card.id}"),
            Button("Closed today", f"shut|{card.id}"),
        )
    rows = [_thumbs(card), tuple(changes)]
    prompt = "After you eat, tap" if lunch.note else "How was it? Tap"
    text = lines(lunch.note, _score(card) or f"{prompt} a thumb or reply 0-100.")
    if (earlier := chat.cards.get(lunch.asks)) and isinstance(earlier.of, Lunch):
        name = chat.places[earlier.of.place].name
        when = "yesterday" if (card.day - earlier.day).days == 1 else f"on {earlier.day:%A}"
        text = lines(text, f"And how was {name} {when}?")
        rows.append(_thumbs(earlier, f" {shorten(name, 16)}"))
    return Message(text, f"🍜 {lunch.heading}: {place.name}", place.link, tuple(rows))


def _drink(card: AnyCard, drink: Drink) -> Message:
    if card.replaced:
        return _replaced(card, drink.heading)
    text = lines(drink.note, f"Tap a thumb or reply 0-100: {SCORE_GUIDE}", _score(card))
    buttons = (*_thumbs(card), Button("Another", f"skip|{card.id}"))
    return Message(text, drink.heading, buttons=(buttons,))


def _replaced(card: AnyCard, title: str) -> Message:
    buttons = (_thumbs(card),) if card.votes else ()
    return Message(lines(card.replaced, _score(card)), title, buttons=buttons)


def _thumbs(card: AnyCard, label: str = "") -> tuple[Button, ...]:
    return Button(f"👍{label}", f"up|{card.id}"), Button(f"👎{label}", f"down|{card.id}")


def _score(card: AnyCard) -> str:
    return f"{count(len(card.ratings), 'rating')}: {tally(card.ratings)}" if card.votes else ""
