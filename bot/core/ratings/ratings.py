"""Turns buttons, replies and reactions into ratings of the right card."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.conversation import questions
from bot.core.conversation.events import Reacted, Said
from bot.core.conversation.tally import value_name
from bot.core.conversation.turn import Turn
from bot.core.highball import remarks
from bot.core.highball.naming import wish_name
from bot.core.reading.names import digest
from bot.core.reading.numerals import bare_emoji, standardise
from bot.core.reading.remarks import Heard
from bot.core.reading.replies import LONGEST, Unclear, read_rating, read_reaction
from bot.core.saying.buttons import Clarify, ClarifyThumb
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.state.card import AnyCard, Voice
from bot.core.state.chat import Chat, Showing
from bot.core.state.recipe import Recipe
from bot.core.state.records import Board, Drink, Rated, Value, Wish

BUTTON = "button"
PRAISE = 80  # from this score up, a lone "sweet" is no complaint


class Reading(NamedTuple):
    """What a reply says."""

    rating: Value | Unclear | None
    remarks: Sequence[Heard] = ()
    wishes: tuple[Wish, ...] = ()  # those of the remarks that are understood


def thumb(turn: Turn, card: AnyCard, *, up: bool) -> None:
    """A button pressed again outranks whatever came between."""
    own = [v for v in card.voices().values() if v.rater == turn.person and v.value is not None]
    if [(vote.source, vote.value) for vote in own[-1:]] != [(BUTTON, up)]:
        _count(turn, card, (turn.person, BUTTON), up)
    turn.outcome.toast = _("Saved: {rating}", rating=value_name(up))


def wish(turn: Turn, card: AnyCard, wanted: Wish) -> None:
    assert isinstance(card.of, Drink)
    if (turn.person, wanted) not in card.wishes():
        _count(turn, card, (turn.person, f"{BUTTON} {wanted.ingredient}"), None, (wanted,))
    turn.outcome.toast = _("Saved: {rating}", rating=wish_name(card.of.recipe, wanted))


def _recipe_of(chat: Chat, card: AnyCard) -> Recipe | None:
    if not isinstance(card.of, Drink) or (recipe := chat.recipes.get(card.of.recipe)) is None:
        return None
    return recipe if card.of.mix.keys() == recipe.units.keys() else None


def read_reply(chat: Chat, card: AnyCard, text: str) -> Reading:
    if (recipe := _recipe_of(chat, card)) is None:
        return Reading(read_rating(text))
    heard, rest = remarks.hear(recipe, text[:LONGEST])
    rating = read_rating(text)
    if heard and not isinstance(rating, float | bool):
        rating = read_rating(rest)
    if rating is True or (isinstance(rating, float) and rating >= PRAISE):
        heard = [remark for remark in heard if not remark.bare]
    return Reading(rating, heard, remarks.wishes(chat, recipe, heard))


def reply(turn: Turn, said: Said) -> None:
    voice = reply_voice(said)
    if (card := _card_for(turn, said)) is None:
        bare = said.private and not said.about and not said.edited
        if bare and read_rating(said.text) is not None:
            raise Refusal(_("There is no card to rate yet. Try /lunch or /highball"))
        return
    before = card.heard().get(voice)
    try:
        rating, heard, wishes = read_reply(turn.chat, card, said.text)
    except Refusal:
        turn.outcome.heard = True
        raise
    turn.outcome.heard = rating is not None or bool(heard or before)
    standing = before.value if before else None
    hear(turn, card, voice, standing if isinstance(rating, Unclear) else rating, wishes)
    recipe = _recipe_of(turn.chat, card)
    if isinstance(rating, Unclear) and not any(_same(standing, v) for _l, v in rating.options):
        _ask(turn, card, rating, voice)
    elif recipe and remarks.unclear(turn.chat, recipe, heard):
        id = card.id
        questions.attempt(turn, lambda later: _settle(later, id, voice, recipe, heard))


def _settle(turn: Turn, id: str, voice: Voice, recipe: Recipe, heard: Sequence[Heard]) -> None:
    """Learn what a taste means in this recipe, and count the remark that raised it."""
    card, meanings = turn.chat.cards[id], remarks.ask_meanings(turn, recipe, heard)
    turn.begin("meaning")
    turn.record(*meanings)
    before = card.voices().get(voice)
    hear(
        turn,
        card,
        voice,
        before.value if before else None,
        remarks.wishes(turn.chat, recipe, heard),
    )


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
        before = card.voices().get(voice := (turn.person, answer.source))
        hear(turn, card, voice, value, before.wishes if before else ())
        turn.outcome.toast = _("Saved: {rating}", rating=value_name(value))
    turn.outcome.dismiss = True


def react(turn: Turn, reacted: Reacted) -> None:
    if card := _rateable(turn.chat.posted.get(reacted.about)):
        for emoji in (*reacted.removed, *reacted.added):
            if (up := read_reaction(emoji)) is not None and not turn.profile.is_bot:
                turn.outcome.heard = True
                value = up if emoji in reacted.added else None
                voice = reaction_voice(reacted, emoji)
                hear(turn, card, voice, value)
                _date(turn, card, voice)


def _date(turn: Turn, card: AnyCard, voice: Voice) -> None:
    """A reaction that was read back has no time, until its own event arrives late."""
    vote = card.voices().get(voice)
    if vote and vote.sent is None and turn.event.sent:
        _count(turn, card, voice, vote.value)


def forgotten_at(chat: Chat, card: AnyCard, person: str) -> float:
    """When they last asked, if this card may still show what they said before. Otherwise 0."""
    return chat.presence.forgotten.get(card.trace(person), 0)


def reply_voice(said: Said) -> Voice:
    return said.at.person, f"{'reply' if said.about else 'said'} {said.message}"


def reaction_voice(reacted: Reacted, emoji: str) -> Voice:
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
        source = reply_voice(said)[1]
        for deed in reversed(chat.deeds.get(turn.person, ())):
            if isinstance(deed, Rated) and deed.source == source:
                return chat.cards[deed.card]

    def came_first(showing: Showing) -> bool:
        if showing.rank is not None and said.rank is not None:
            return showing.rank < said.rank
        return showing.owed.at <= turn.sent.timestamp()

    cards = (showing.card for showing in reversed(chat.showings) if came_first(showing))
    return next((card for card in cards if _rateable(card) and not card.withdrawn), None)


def _same(a: Value | None, b: Value | None) -> bool:
    """A thumb down is no score of 0."""
    return (type(a), a) == (type(b), b)


def hear(
    turn: Turn,
    card: AnyCard,
    voice: Voice,
    value: Value | None,
    wishes: tuple[Wish, ...] = (),
    sent: float | None = None,
) -> None:
    """An edit that changes nothing must not outrank a later rating."""
    if turn.event.sent and turn.event.sent < forgotten_at(turn.chat, card, voice[0]):
        return  # a late delivery of what was erased
    before = card.heard().get(voice)
    if (
        not _same(before.value if before else None, value)
        or (before.wishes if before else ()) != wishes
    ):
        _count(turn, card, voice, value, wishes, sent)


def _count(
    turn: Turn,
    card: AnyCard,
    voice: Voice,
    value: Value | None,
    wishes: tuple[Wish, ...] = (),
    sent: float | None = None,
) -> None:
    turn.record(Rated(card.id, *voice, value, turn.stamp, sent or turn.event.sent, wishes))
    turn.stale.append(card)
