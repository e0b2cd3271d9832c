"""Changing today's pick: another one, a closed door, or no lunch at all."""

from collections.abc import Sequence
from datetime import timedelta

from bot.core.asking.tags import take_wishes
from bot.core.asking.when import take_date
from bot.core.conversation.turn import Turn
from bot.core.lunch.buttons import AnotherPick, ClosedToday, HadItLately, NobodyWent, NotAFan
from bot.core.lunch.card import UNSIGNED
from bot.core.lunch.choosing import Chooser
from bot.core.places import opinions
from bot.core.places.closures import closing
from bot.core.places.finding import by_id
from bot.core.reading.dates import read_date
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.tags import meaning, meanings
from bot.core.rules import rules
from bot.core.rules.diets import Fit
from bot.core.rules.filters import Day, Diet, Obstacle
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import day_name, sentences
from bot.core.state.card import AnyCard
from bot.core.state.records import Lunch, Picked, Replaced, Rested, Ruled, Why
from bot.core.state.when import only

ONE = Words("another_one")
TOO_SOON_TO_HAVE_EATEN = 45 * 60  # seconds after a pick is posted
TOO_SOON_TO_JUDGE = 20 * 60
REST = timedelta(weeks=1)


def drop(turn: Turn, card: AnyCard, why: Why, tags: tuple[str, ...] = ()) -> None:
    uneaten = why == "nobody" or (isinstance(card.of, Picked) and not _was_eaten(turn, card))
    turn.replace(Replaced(card.id, why, tags, uneaten))


def _was_eaten(turn: Turn, card: AnyCard) -> bool:
    """An early thumb may only approve of the pick."""
    posted_at = turn.chat.deliveries.of(card.id).posted_at
    if turn.sent.timestamp() - posted_at <= TOO_SOON_TO_HAVE_EATEN:
        return False
    times = (rated.sent or rated.at for rated in card.standing().values())
    return card.eaten or any(at - posted_at >= TOO_SOON_TO_JUDGE for at in times)


def another(turn: Turn, text: str = "") -> None:
    """`[TAG]`, which is needed for the rest of the day, beside what was needed already."""
    repick(turn, todays_wishes(turn, text) if text and plain(text) not in ONE else [])


def repick(turn: Turn, wishes: Sequence[Ruled], among: list[str] | None = None) -> None:
    """Replace today's pick, under some more rules, and perhaps from only some places."""
    if turn.day != turn.today:
        raise Refusal(_("That was sent on an earlier day, so today's pick stands. See /lunch"))
    chooser, card = Chooser(turn, wishes), turn.chat.lunch_on(turn.today)
    if card and chooser.possible == [card.place]:
        name = turn.chat.places[card.place].name
        raise Refusal(_("{place} is the only place that fits today.", place=name))
    diet = Diet.of(turn.chat, turn.person, turn.today)
    is_for_a_diet = card and diet.fit(turn.chat.places[card.place]) is not Fit.SUITS
    turn.begin(UNSIGNED if is_for_a_diet else "another")
    turn.record(*wishes)
    if card:
        drop(turn, card, "another")
    turn.deal(chooser.pick(among))


def todays_wishes(turn: Turn, text: str) -> list[Ruled]:
    known = rules.known_tags(turn.chat)
    wishes = take_wishes(text, known)
    for tag in (*wishes.need, *wishes.avoid):
        if meaning(tag) not in meanings(tuple(known)):
            raise unread(tag, _("No place is tagged “{tag}”.", tag=tag))
    return rules.new_rules(turn, wishes, only(turn.today))


def press_another(turn: Turn, button: AnotherPick) -> None:
    check_current(turn, turn.card(button, Lunch))
    another(turn)


def press_had_it_lately(turn: Turn, button: HadItLately) -> None:
    place = by_id(turn.chat, turn.card(button, Lunch).place)
    turn.begin("rest", place.name)
    turn.record(Rested(place.id, turn.today + REST))
    turn.aside(_("{place} rests for a week.", place=place.name))


def press_not_a_fan(turn: Turn, button: NotAFan) -> None:
    place = by_id(turn.chat, turn.card(button, Lunch).place)
    opinions.give(turn, {place: False})
    opinions.confirm(turn, {place: False})


def press_closed(turn: Turn, button: ClosedToday) -> None:
    check_current(turn, card := turn.card(button, Lunch))
    place = turn.chat.places[card.place]
    turn.begin("shut", place.name)
    turn.record(closing(place, [only(turn.today)], turn.today))
    _replace_closed(turn, card)


def replace_if_closed(turn: Turn) -> None:
    """Whoever says that today's pick is closed wants somewhere else to go."""
    chat, card = turn.chat, turn.chat.lunch_on(turn.today)
    obstacle = card and Day.of(chat, turn.today).obstacle(chat.places[card.place])
    if card and not card.eaten and obstacle == Obstacle("closed"):
        _replace_closed(turn, card)


def _replace_closed(turn: Turn, card: AnyCard) -> None:
    drop(turn, card, "closed")
    try:
        turn.deal(Chooser(turn).pick())
    except Refusal as why:
        turn.say(str(why), buttons=why.ways_out)


def check_current(turn: Turn, card: AnyCard) -> None:
    """When two people press together, the second finds the card replaced."""
    if card is not turn.chat.lunch_on(turn.today):
        raise Refusal(_("That is not today's pick.") if card.stands else _("Already replaced."))


def skip(turn: Turn, text: str) -> None:
    """`[DAY]`."""
    if (found := read_date(text, turn.day, past=True) if text else turn.day) is None:
        raise unread(text)
    day = take_date(found)
    if (card := turn.chat.lunch_on(day)) is None:
        none = _("There is no lunch on {day} to skip.", day=day_name(day))
        raise Refusal(sentences(none, _("To go without a post: /lunch pause today")))
    _nobody_went(turn, card)
    place = turn.chat.places[card.place].name
    turn.say(_("Nobody went to {place} on {day}.", place=place, day=day_name(day)))


def press_nobody_went(turn: Turn, button: NobodyWent) -> None:
    """The card itself confirms it."""
    card = turn.card(button, Lunch)
    if not card.stands:
        raise Refusal(_("Already replaced."))
    _nobody_went(turn, card)


def _nobody_went(turn: Turn, card: AnyCard) -> None:
    turn.begin("nobody", turn.chat.places[card.place].name)
    drop(turn, card, "nobody")
