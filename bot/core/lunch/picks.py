"""Today's pick: making it, posting it on schedule, and replacing it."""

from collections import Counter
from collections.abc import Sequence

from bot.core.language import Words, _
from bot.core.lunch import places, rules
from bot.core.lunch.closures import shut
from bot.core.lunch.model import picker
from bot.core.lunch.rules import Day, Obstacle
from bot.core.messages import Refusal
from bot.core.parsing.grammar import unread
from bot.core.parsing.names import plain
from bot.core.parsing.tags import meaning, meanings, read_wishes
from bot.core.state.card import AnyCard, Card
from bot.core.state.records import Ate, CameDue, Lunch, Picked, Prompted, Replaced, Ruled, Unruled
from bot.core.state.when import only
from bot.core.turn import Turn
from bot.core.wording import commas

ONE = Words("typed", "one, place, pick, option")
ASK_BACK_DAYS = 7  # after which nobody remembers a lunch well enough to rate it


def today(turn: Turn) -> None:
    chat, card = turn.chat, turn.chat.lunch_on(turn.today)
    if (
        card
        and not _eaten(card)
        and (found := Day.of(chat, card.day).obstacle(chat.places[card.place]))
    ):
        turn.replace(Replaced(card.id, found.why, found.tags))
    if card and card.stands:
        turn.show(card)
    else:
        _pick(turn, _open_places(turn, Day.of(turn.chat, turn.today)))


def _eaten(card: Card[Lunch]) -> bool:
    """A thumb before lunch may only mean "I'm in"; a score means that someone has eaten."""
    return isinstance(card.of, Ate) or any(r.score is not None for r in card.ratings)


def scheduled(turn: Turn) -> None:
    chat = turn.chat
    post = chat.next_post(turn.now)
    if post is None or post > turn.now:
        return
    turn.record(CameDue(turn.today))
    card = chat.lunch_on(turn.today)
    if not chat.listed:
        if not chat.presence.prompted:
            turn.record(Prompted())
            turn.say(places.ask())
    elif not (card and _eaten(card)):
        try:
            today(turn)
        except Refusal as why:
            turn.say(str(why))


def another(turn: Turn, text: str = "") -> None:
    """`[TAG]`, which is needed for the rest of the day."""
    if turn.day != turn.today:
        raise Refusal(_("That was sent on an earlier day, so today's pick stands. See /lunch"))
    wishes = _todays_wishes(turn, text) if text and plain(text) not in ONE else []
    among = _open_places(turn, Day.of(turn.chat, turn.today).after(wishes))
    card = turn.chat.lunch_on(turn.today)
    if card and among == [card.place]:
        name = turn.chat.places[card.place].name
        raise Refusal(_("{place} is the only place that fits today.", place=name))
    turn.begin("another")
    turn.record(*wishes)
    if card:
        turn.replace(Replaced(card.id, "another"))
    _pick(turn, among)


def _todays_wishes(turn: Turn, text: str) -> list[Ruled | Unruled]:
    known = rules.known_tags(turn.chat)
    wishes = read_wishes(text, known)
    for tag in (*wishes.need, *wishes.avoid):
        if meaning(tag) not in meanings(tuple(known)):
            raise unread(tag, _("No place is tagged “{tag}”.", tag=tag))
    return rules.new_rules(turn, wishes, only(turn.today))


def press_another(turn: Turn, card: AnyCard) -> None:
    _check_current(turn, card)
    another(turn)


def press_closed(turn: Turn, card: AnyCard) -> None:
    _check_current(turn, card)
    place = turn.chat.places[card.place]
    turn.begin("shut", place.name)
    turn.keep(shut(place, only(turn.today), turn.today))
    turn.replace(Replaced(card.id, "closed"))
    try:
        _pick(turn, _open_places(turn, Day.of(turn.chat, turn.today)))
    except Refusal as why:
        turn.say(str(why))


def _check_current(turn: Turn, card: AnyCard) -> None:
    """When two people press together, the second finds the card replaced."""
    if card is not turn.chat.lunch_on(turn.today):
        raise Refusal(_("That is not today's pick.") if card.stands else _("Already replaced."))


def _open_places(turn: Turn, day: Day) -> list[str]:
    obstacles = {place.id: day.obstacle(place) for place in turn.chat.listed}
    if not obstacles:
        raise Refusal(places.ask())
    if all(obstacles.values()):
        counts = Counter(filter(None, obstacles.values())).most_common(4)
        why = commas(_count(found, n) for found, n in counts)
        raise Refusal(_("No place fits today: {why}. See /lunch places", why=why))
    return [id for id, found in obstacles.items() if not found]


def _count(found: Obstacle, n: int) -> str:
    if found.why == "closed":
        return _("{n} closed today", n=n)
    if found.why == "avoided":
        return _("{n} tagged {tags}", n=n, tags=commas(found.tags))
    return _("{n} not tagged {tags}", n=n, tags=commas(found.tags))


def _pick(turn: Turn, among: list[str]) -> None:
    chat, day = turn.chat, turn.today
    visits = chat.visits()
    passed_over = [card for card in chat.lunches_on(day) if not card.withdrawn]
    recent = visits[::-1][: chat.settings.variety]
    for card in (*reversed(passed_over), *recent):  # the oldest of these rules gives way first
        among = [id for id in among if id != card.place] or among
    model = picker(chat, visits)
    place = model.pick(day, turn.rng, among=among)
    belief = next(row for row in model.summary(day) if row.place == place)
    here = [card for card in visits if card.place == place]
    turn.deal(
        Picked(
            turn.new_id(chat.cards),
            day,
            place,
            reason=model.explain(place, day).name.lower(),
            visits=len(here),
            days_since=max((day - here[-1].day).days, 0) if here else 0,
            expected=round(belief.mean) if any(card.ratings for card in here) else None,
            in_thumbs=chat.settings.lunch_model == "thumbs",
            asks=_unrated(turn, visits),
        )
    )


def _unrated(turn: Turn, visits: Sequence[Card[Lunch]]) -> str:
    """The last visit, if its card is to ask again."""
    for last in visits[-1:]:
        if not last.ratings and 0 < (turn.today - last.day).days <= ASK_BACK_DAYS:
            turn.stale.append(last)
            return last.id
    return ""
