"""Turns buttons, replies and reactions into ratings of the right card."""

from contextlib import suppress
from datetime import timedelta

from bot.core import questions
from bot.core.buttons import Clarify, ClarifyThumb
from bot.core.events import Event, Reacted, Reread, Said
from bot.core.language import _
from bot.core.messages import Button, Refusal
from bot.core.parsing.names import digest
from bot.core.parsing.numerals import bare_emoji, standardise
from bot.core.parsing.replies import Unclear, read_rating, read_reaction
from bot.core.state.card import AnyCard, Voice
from bot.core.state.chat import Showing
from bot.core.state.records import Board, Rated, Value
from bot.core.tally import value_name
from bot.core.turn import Readback, Turn

BUTTON = "button"
REREAD = 5  # lunch cards, and as many drink cards
REREAD_AGE = timedelta(days=30)


def thumb(turn: Turn, card: AnyCard, *, up: bool) -> None:
    """A button pressed again outranks whatever came between."""
    voice = turn.person, BUTTON
    own = [(source, value) for (rater, source), value in card.voices().items() if rater == voice[0]]
    if own[-1:] != [(BUTTON, up)]:
        _count(turn, card, voice, up, turn.event)
    turn.outcome.toast = _("Saved: {rating}", rating=value_name(up))


def reply(turn: Turn, said: Said) -> None:
    voice = _reply_voice(said)
    if (card := _card_for(turn, said)) is None:
        bare = said.private and not said.about and not said.edited
        if bare and read_rating(said.text) is not None:
            raise Refusal(_("There is no card to rate yet. Try /lunch or /highball"))
        return
    before = card.heard().get(voice)
    try:
        rating = read_rating(said.text)
    except Refusal:
        turn.outcome.heard = True
        raise
    turn.outcome.heard = rating is not None or before is not None
    if not isinstance(rating, Unclear):
        _hear(turn, card, voice, rating, said)
    elif (type(before), before) not in [
        (type(value), value) for value in dict(rating.options).values()
    ]:
        _ask(turn, card, rating, voice)


def _ask(turn: Turn, card: AnyCard, rating: Unclear, voice: Voice) -> None:
    id, asked, source = card.id, digest(voice[0]), voice[1]
    actions: dict[str, Clarify | ClarifyThumb] = {
        label: ClarifyThumb(id, value, asked, source)
        if isinstance(value, bool)
        else Clarify(id, value, asked, source)
        for label, value in rating.options
    }

    def resume(turn: Turn, label: str | None) -> None:
        if label is not None:
            clarify(turn, turn.chat.cards[id], actions[label])

    questions.remember(turn, list(actions), resume)
    actions[_("Not a rating")] = Clarify(id, None, asked, source)
    one_number = len({label.partition("/")[0] for label in dict(rating.options)}) == 1
    question = _("Out of how many?") if one_number else _("Which is your rating?")
    buttons = tuple(Button(label, action) for label, action in actions.items())
    turn.aside(question if rating.options[1:] else _("Is that your rating?"), (buttons,))


def clarify(turn: Turn, card: AnyCard, answer: Clarify | ClarifyThumb) -> None:
    if answer.asked != digest(turn.person):
        raise Refusal(_("That question is for someone else."))
    turn.questions.pop(turn.person, None)
    value = answer.up if isinstance(answer, ClarifyThumb) else answer.score
    if value is not None and 0 <= value <= 100:
        _hear(turn, card, (turn.person, answer.source), value, turn.event)
        turn.outcome.toast = _("Saved: {rating}", rating=value_name(value))
    turn.outcome.dismiss = True


def react(turn: Turn, reacted: Reacted) -> None:
    if card := _rateable(turn.chat.posted.get(reacted.about)):
        for emoji in (*reacted.removed, *reacted.added):
            if (up := read_reaction(emoji)) is not None and not turn.profile.is_bot:
                turn.outcome.heard = True
                value = up if emoji in reacted.added else None
                _hear(turn, card, _reaction_voice(reacted, emoji), value, reacted)


def ask_for_readbacks(turn: Turn) -> None:
    cards = (card for card in turn.chat.recent(REREAD) if turn.today - card.day <= REREAD_AGE)
    turn.outcome.readbacks += map(_readback, cards)


def _readback(card: AnyCard) -> Readback:
    return Readback(card.id, tuple(card.messages), len(card.votes))


def catch_up(turn: Turn, reread: Reread) -> None:
    """Make a card's replies and reactions on record match those that the platform shows."""
    chat = turn.chat
    card = chat.cards[reread.card]
    if len(card.votes) != reread.votes:  # what was read may be out of date
        turn.outcome.readbacks.append(_readback(card))
        return
    heard = card.heard()
    shown: dict[Voice, Value | None] = {}
    for event in reread.found:
        if isinstance(event, Reacted):
            for emoji in event.added:
                if (up := read_reaction(emoji)) is not None:
                    shown[_reaction_voice(event, emoji)] = up
            continue
        voice = _reply_voice(event)
        shown[voice] = heard.get(voice)
        with suppress(Refusal):
            if not isinstance(rating := read_rating(event.text), Unclear):
                shown[voice] = rating
    if card.day <= chat.presence.forgot_on:
        # Whoever asked to be forgotten still has replies there, and we no longer know who it was.
        known = {rating.rater for other in chat.cards.values() for rating in other.ratings}
        shown = {voice: value for voice, value in shown.items() if voice[0] in known}
    gone = {voice: None for voice in heard if voice[1].startswith(("reply ", "react "))}
    for voice, value in (gone | shown).items():
        _hear(turn, card, voice, value, reread)


def _reply_voice(said: Said) -> Voice:
    return said.at.person, f"{'reply' if said.about else 'said'} {said.message}"


def _reaction_voice(reacted: Reacted, emoji: str) -> Voice:
    """A thumb is one voice in all its skin tones; any other emoji is a voice of its own."""
    name = {"👍": "up", "👎": "down"}.get(standardise(emoji), bare_emoji(emoji))
    return reacted.at.person, f"react {reacted.about} {name}"


def _rateable(card: AnyCard | None) -> AnyCard | None:
    return None if card and isinstance(card.of, Board) else card


def _card_for(turn: Turn, said: Said) -> AnyCard | None:
    """The card that it replies to. A bare one means the card that was last shown before it."""
    chat = turn.chat
    if said.about:
        return _rateable(chat.posted.get(said.about))
    if not (said.private or said.addressed):
        return None
    if said.edited:
        source = _reply_voice(said)[1]
        for deed in reversed(chat.deeds.get(turn.person, ())):
            if isinstance(deed, Rated) and deed.source == source:
                return chat.cards[deed.card]

    def came_first(showing: Showing) -> bool:
        if showing.rank is not None and said.rank is not None:
            return showing.rank < said.rank
        return showing.owed.at <= turn.sent.timestamp()

    cards = (showing.card for showing in reversed(chat.showings) if came_first(showing))
    return next((card for card in cards if _rateable(card) and not card.withdrawn), None)


def _hear(turn: Turn, card: AnyCard, voice: Voice, value: Value | None, event: Event) -> None:
    """An edit that changes nothing must not outrank a later rating."""
    before = card.heard().get(voice)
    if (type(before), before) != (type(value), value):
        _count(turn, card, voice, value, event)


def _count(turn: Turn, card: AnyCard, voice: Voice, value: Value | None, event: Event) -> None:
    turn.record(Rated(card.id, *voice, value, turn.stamp, event.sent))
    turn.stale.append(card)
