"""Today's pick: making it, posting it on schedule, and replacing it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from bot.core import limits, models, places
from bot.core.chat import AnyCard, Card, Chat
from bot.core.messages import Refusal
from bot.core.records import Lunch, Place
from bot.core.turn import Turn
from bot.core.wording import ago, count, sentences
from engine import Belief

ASK_BACK_DAYS = 7  # after which nobody remembers a lunch well enough to rate it


def obstacle(chat: Chat, place: Place, day: date) -> str:
    """Why a place can't be picked. These reasons never give way."""
    if not place.listed:
        return "removed"
    if day.weekday() in place.closed or place.shut_on == day.isoformat():
        return "closed today"
    missing = [tag for tag in chat.settings.needs if tag not in place.tags]
    return f"not tagged {' and '.join(missing)}" if missing else ""


def lunch_on(chat: Chat, day: date) -> Card[Lunch] | None:
    return next((c for c in reversed(chat.lunches) if c.day == day and not c.replaced), None)


def today(turn: Turn) -> None:
    chat, card = turn.chat, lunch_on(turn.chat, turn.today)
    if card and not _eaten(card) and (why := obstacle(chat, chat.places[card.of.place], card.day)):
        turn.replace(card, f"Replaced: {why}.")
    if card and not card.replaced:
        turn.show(card)
    else:
        _pick(turn, _open_places(turn))


def _eaten(card: Card[Lunch]) -> bool:
    return bool(card.votes) or not card.of.note


def scheduled(turn: Turn) -> None:
    post = turn.chat.settings.next_post(turn.now)
    if post is None or post > turn.now:
        return
    turn.configure(posted_on=turn.today.isoformat())
    card = lunch_on(turn.chat, turn.today)
    if not turn.chat.listed:
        if not turn.chat.settings.asked:
            turn.configure(asked=True)
            turn.say(places.ASK)
    elif not (card and _eaten(card)):
        try:
            today(turn)
        except Refusal as why:
            turn.say(str(why))


def another(turn: Turn, _: str = "") -> None:
    among = _open_places(turn)
    if card := lunch_on(turn.chat, turn.today):
        if among == [card.of.place]:
            raise Refusal(
                f"{turn.chat.places[card.of.place].name} is the only place that fits today."
            )
        turn.replace(card, "Replaced by another pick.")
    _pick(turn, among)


def press_another(turn: Turn, card: AnyCard) -> None:
    _current(turn, card)
    another(turn)


def press_closed(turn: Turn, card: AnyCard) -> None:
    place = turn.chat.places[_current(turn, card).of.place]
    turn.record(place._replace(shut_on=turn.today.isoformat()))
    turn.replace(card, "Replaced: closed today.")
    try:
        _pick(turn, _open_places(turn))
    except Refusal as why:
        turn.say(str(why))


def _current(turn: Turn, card: AnyCard) -> Card[Lunch]:
    """When two people press together, the second finds the card replaced."""
    current = lunch_on(turn.chat, turn.today)
    if current is None or current.id != card.id:
        raise Refusal("Already replaced." if card.replaced else "That is not today's pick.")
    return current


def _open_places(turn: Turn) -> list[str]:
    obstacles = {place.id: obstacle(turn.chat, place, turn.today) for place in turn.chat.listed}
    if not obstacles:
        raise Refusal(places.ASK)
    if all(obstacles.values()):
        why = ", ".join(f"{n} {why}" for why, n in Counter(obstacles.values()).most_common(4))
        raise Refusal(f"No place fits today: {why}. See /lunch places")
    return [id for id, why in obstacles.items() if not why]


def _pick(turn: Turn, among: list[str]) -> None:
    chat, day = turn.chat, turn.today
    visits = chat.visits()
    passed_over = [card for card in chat.lunches[-limits.PLACES :] if card.day == day]
    recent = visits[::-1][: chat.settings.variety]
    for card in (*reversed(passed_over), *recent):  # the oldest of these rules gives way first
        among = [id for id in among if id != card.of.place] or among
    model = models.picker(chat, visits)
    place = model.pick(day, turn.rng, among=among)
    belief = next(row for row in model.summary(day) if row.place == place)
    note = sentences(_facts(chat, belief, visits, day), model.explain(place, day))
    last = visits[-1] if visits else None
    unrated = last and not last.votes and 0 < (day - last.day).days <= ASK_BACK_DAYS
    asks = last.id if last and unrated else ""
    turn.deal(Lunch(turn.new_card_id(), day.isoformat(), place, "Lunch today", note, asks))


def _facts(chat: Chat, belief: Belief, visits: Sequence[Card[Lunch]], day: date) -> str:
    if not (here := [card for card in visits if card.of.place == belief.place]):
        return ""
    last = f"{count(len(here), 'visit')}; last time {ago(here[-1].day, day)}."
    if not any(card.votes for card in here):
        return last
    unit = "% 👍" if chat.settings.lunch_model == "thumbs" else "/100"
    return f"About {belief.mean:.0f}{unit} from {last}"
