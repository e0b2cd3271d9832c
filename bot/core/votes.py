"""Turns buttons, replies and reactions into votes on the right card."""

from contextlib import suppress

from bot.core.chat import AnyCard
from bot.core.events import Reacted, Reread, Said
from bot.core.messages import Button, Refusal
from bot.core.names import digest
from bot.core.ratings import Unclear, Value, read_rating, read_thumb
from bot.core.records import Vote
from bot.core.turn import Turn


def thumb(turn: Turn, card: AnyCard, *, up: bool) -> None:
    _vote(turn, card, turn.event.at.person, "button", up)
    turn.toast = f"Saved: {'👍' if up else '👎'}"


def reply(turn: Turn, said: Said) -> None:
    rater, source = said.at.person, _source(said)
    if (card := _card_for(turn, said)) is None:
        if (
            said.private
            and not said.about
            and not said.edited
            and read_rating(said.text) is not None
        ):
            raise Refusal("There is no card to rate yet. Try /lunch or /highball")
        return
    before = card.votes.get((rater, source))
    try:
        rating = read_rating(said.text)
    except Refusal:
        turn.heard = True
        raise
    turn.heard = rating is not None or before is not None
    if not isinstance(rating, Unclear):
        _vote(turn, card, rater, source, rating)
    elif isinstance(before, bool) or before not in dict(rating.options).values():
        _vote(turn, card, rater, source, None)
        _ask(turn, card, rating, f"{digest(rater)}|{source}")


def _ask(turn: Turn, card: AnyCard, rating: Unclear, asked: str) -> None:
    scores = [*((label, f"{score:g}") for label, score in rating.options), ("Not a rating", "")]
    buttons = tuple(Button(label, f"is|{card.id}|{score}|{asked}") for label, score in scores)
    turn.aside("Out of how many?" if len(scores) > 2 else "Is that your score?", (buttons,))


def clarify(turn: Turn, card: AnyCard, score: str, asked: str, source: str) -> None:
    rater = turn.event.at.person
    if asked != digest(rater):
        raise Refusal("That question is for someone else.")
    if isinstance(value := read_rating(f"{score}/100"), float):
        _vote(turn, card, rater, source, value)
        turn.toast = f"Saved: {value:g}"
    turn.dismiss = True


def react(turn: Turn, reacted: Reacted) -> None:
    if card := turn.chat.posted.get(reacted.about):
        for emoji in (*reacted.removed, *reacted.added):
            if (up := read_thumb(emoji)) is not None:
                turn.heard = True
                value = up if emoji in reacted.added else None
                _vote(turn, card, reacted.at.person, _reaction_source(reacted, emoji), value)


def catch_up(turn: Turn, reread: Reread) -> None:
    """Make a card's replies and reactions on record match those that the platform shows."""
    chat = turn.chat
    card = chat.cards[reread.card]
    shown: dict[tuple[str, str], Value | None] = {}
    for event in reread.found:
        if isinstance(event, Reacted):
            for emoji in event.added:
                shown[event.at.person, _reaction_source(event, emoji)] = read_thumb(emoji)
            continue
        voice = event.at.person, _source(event)
        shown[voice] = card.votes.get(voice)
        with suppress(Refusal):
            if not isinstance(rating := read_rating(event.text), Unclear):
                shown[voice] = rating
    if card.day.isoformat() <= chat.settings.forgot_on:
        # Whoever asked to be forgotten still has replies there, and we no longer know who it was.
        known = {rater for other in chat.cards.values() for rater, _ in other.votes}
        shown = {voice: value for voice, value in shown.items() if voice[0] in known}
    gone = {voice: None for voice in card.votes if voice[1].startswith(("reply ", "react "))}
    for (rater, source), value in (gone | shown).items():
        _vote(turn, card, rater, source, value)


def _source(said: Said) -> str:
    return f"{'reply' if said.about else 'said'} {said.message}"


def _reaction_source(reacted: Reacted, emoji: str) -> str:
    return f"react {reacted.about} {'up' if read_thumb(emoji) else 'down'}"


def _card_for(turn: Turn, said: Said) -> AnyCard | None:
    if said.about:
        return turn.chat.posted.get(said.about)
    if not (said.private or said.addressed):
        return None
    voice = said.at.person, _source(said)
    earlier = reversed(turn.chat.cards.values()) if said.edited else ()
    return next((card for card in earlier if voice in card.votes), turn.chat.latest)


def _vote(turn: Turn, card: AnyCard, rater: str, source: str, value: Value | None) -> None:
    """An edit that changes nothing must not outrank a later vote; a button pressed again does."""
    before = card.votes.get((rater, source))
    if source == "button" or (type(before), before) != (type(value), value):
        turn.record(Vote(card.id, rater, source, value, turn.stamp))
        turn.stale.append(card.id)
