"""The one check on every place that the bot proposes.

The router runs it at the end of every turn, and so also in the one that releases a card.
"""

from dataclasses import replace
from itertools import chain

from bot.core.conversation.turn import Turn
from bot.core.lunch import ballot, noon, notices
from bot.core.lunch.picks import drop
from bot.core.rules.diets import Fit
from bot.core.rules.filters import Day
from bot.core.saying.messages import Refusal
from bot.core.state.card import AnyCard
from bot.core.state.records import (
    Abandoned,
    Amended,
    Ballot,
    Confirmed,
    Flagged,
    Located,
    Notified,
    Owed,
    Paged,
    Picked,
    Posted,
    Rated,
    Struck,
    Tried,
    Undone,
)

_CHANGES_NO_RULE = Rated | Paged | Tried | Posted | Notified


def check(turn: Turn) -> None:
    """Replace each owed pick that is ruled out, and strike such places off an open vote."""
    _check_owed(turn)
    is_eventful = any(not isinstance(record, _CHANGES_NO_RULE) for record in turn.records)
    if is_eventful and (card := notices.open_pick(turn.chat, turn.today)):
        _flag(turn, card)
        if _has_new_details(turn, card):
            turn.stale.append(card)


def _has_new_details(turn: Turn, card: AnyCard) -> bool:
    """The turn has changed its place or the office, or has undone such a change."""
    undone = (record.change for record in turn.records if isinstance(record, Undone))
    records = chain(turn.records, *map(turn.chat.arranged_by, undone))
    return any(
        isinstance(record, Located) or (isinstance(record, Amended) and record.place == card.place)
        for record in records
    )


def _flag(turn: Turn, card: AnyCard) -> None:
    """A posted pick stays. Its card warns everyone, and each person hears of their own diet."""
    chat, day = turn.chat, Day.of(turn.chat, turn.today)
    place = chat.places[card.place]
    why, tags = day.shared_obstacle(place) or (None, ())
    before = chat.flags.get(card.id, Flagged(card.id))
    # A caution that appeared as someone joined would show whose diet it is.
    may_caution = before.unchecked or card.id in chat.deliveries.owed(turn.stamp)
    unchecked = may_caution and any(fit is not Fit.SUITS for fit in day.fits(place).values())
    if (flagged := Flagged(card.id, why, tags, unchecked)) != before:
        turn.record(flagged)
        turn.stale.append(card)
    notices.tell_about_diets(turn, day)


def _check_owed(turn: Turn) -> None:
    chat = turn.chat
    for id, showing in chat.deliveries.owed(turn.stamp).items():
        card = chat.cards[id]
        if isinstance(card.of, Picked) and not (card.reported or card.of.insisted):
            _check_pick(turn, card, showing.owed)
    owed = chat.deliveries.owed(turn.stamp)
    for card in dict.fromkeys([*map(chat.cards.__getitem__, owed), *turn.stale]):
        if ballot.is_open(chat, card):
            _check_ballot(turn, card)
            if card.id in owed and not ballot.candidates(chat, card):
                turn.record(Abandoned(card.id))
                _pick_instead(turn, card, owed[card.id].owed)


def _check_pick(turn: Turn, card: AnyCard, owed: Owed) -> None:
    """One that has a score was eaten, so it is shown as the meal that it was."""
    chat = turn.chat
    if (obstacle := Day.of(chat, card.day).obstacle(chat.places[card.place])) is None:
        return
    if card.eaten:
        turn.record(Confirmed(card.id))
        turn.stale.append(card)
    else:
        drop(turn, card, *obstacle)
        _pick_instead(turn, card, owed)


def _check_ballot(turn: Turn, card: AnyCard) -> None:
    assert isinstance(card.of, Ballot)
    chat, day = turn.chat, Day.of(turn.chat, card.day)
    struck = tuple(id for id in card.of.places if day.obstacle(chat.places[chat.merged_into(id)]))
    if struck != chat.struck.get(card.id, ()):
        turn.record(Struck(card.id, struck))
        turn.stale.append(card)


def _pick_instead(turn: Turn, card: AnyCard, owed: Owed) -> None:
    turn.to, turn.scheduled = replace(turn.to, topic=owed.topic), owed.scheduled
    turn.for_day = card.day
    try:
        noon.today(turn)
    except Refusal as nothing_fits:
        turn.say(str(nothing_fits), buttons=nothing_fits.ways_out)
    _check_owed(turn)  # that may have shown an earlier pick, or a vote
