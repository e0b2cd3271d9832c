"""Turns a reply into a rating of the right card, and asks when it is unclear."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.conversation import questions
from bot.core.conversation.effects import Dismiss
from bot.core.conversation.events import Said
from bot.core.conversation.tally import saved, value_name
from bot.core.conversation.turn import Turn
from bot.core.highball import remarks
from bot.core.ratings.voices import rateable, reply_voice, revise
from bot.core.reading.names import digest
from bot.core.reading.remarks import Heard
from bot.core.reading.replies import LONGEST, Unclear, read_rating
from bot.core.saying.buttons import OnCard
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.state.card import AnyCard, Voice, same
from bot.core.state.chat import Chat
from bot.core.state.deliveries import Showing
from bot.core.state.recipe import Recipe
from bot.core.state.records import Drink, Lunch, Rated, Value, Wish

PRAISE = 80  # from this score up, a lone "sweet" is no complaint


@dataclass(frozen=True)
class Clarify(OnCard):
    """An answer to "Is that your score?"."""

    verb = "is"
    score: float | None  # None if it was no rating
    asked: str  # a digest of the person who may answer
    source: str  # their reply


@dataclass(frozen=True)
class ClarifyThumb(OnCard):
    verb = "was"
    up: bool
    asked: str
    source: str


class Reading(NamedTuple):
    """What a reply says."""

    rating: Value | Unclear | None
    remarks: Sequence[Heard] = ()
    wishes: tuple[Wish, ...] = ()  # those of the remarks that are understood


def _recipe_of(chat: Chat, card: AnyCard) -> Recipe | None:
    if not isinstance(card.of, Drink) or (recipe := chat.recipes.get(card.of.recipe)) is None:
        return None
    return recipe if card.of.mix.keys() == recipe.units.keys() else None


def read_reply(chat: Chat, card: AnyCard, text: str) -> Reading:
    if (recipe := _recipe_of(chat, card)) is None:
        return Reading(read_rating(text))
    heard, rest = remarks.read(recipe, text[:LONGEST])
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
    before = card.last_said().get(voice)
    rating, heard, wishes = read_reply(turn.chat, card, said.text)
    turn.for_us = rating is not None or bool(heard or before)
    standing = before.value if before else None
    revise(turn, card, voice, standing if isinstance(rating, Unclear) else rating, wishes)
    recipe = _recipe_of(turn.chat, card)
    if isinstance(rating, Unclear) and not any(same(standing, v) for _l, v in rating.options):
        _ask(turn, card, rating, voice)
    elif recipe and remarks.unclear(turn.chat, recipe, heard):
        id = card.id
        try:
            questions.attempt(turn, lambda later: _settle(later, id, voice, recipe, heard))
        except questions.Unanswered as follow_up:  # what was clear has counted, and must stay
            questions.pose(turn, follow_up)


def _settle(turn: Turn, id: str, voice: Voice, recipe: Recipe, heard: Sequence[Heard]) -> None:
    """Learn what a taste means in this recipe, and count the remark that raised it."""
    card, meanings = turn.chat.cards[id], remarks.ask_meanings(turn, recipe, heard)
    turn.begin("meaning")
    turn.record(*meanings)
    before = card.voices().get(voice)
    revise(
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
            clarify(turn, actions[label])

    questions.remember(turn, list(actions), resume)
    actions[_("Not a rating")] = Clarify(id, None, asked, source)
    one_number = len({label.partition("/")[0] for label in dict(rating.options)}) == 1
    question = _("Out of how many?") if one_number else _("Which is your rating?")
    buttons = tuple(Button(label, action) for label, action in actions.items())
    turn.aside(question if rating.options[1:] else _("Is that your rating?"), (buttons,))


def clarify(turn: Turn, answer: Clarify | ClarifyThumb) -> None:
    card = turn.card(answer, Lunch, Drink)
    if answer.asked != digest(turn.person):
        raise Refusal(_("That question is for someone else."))
    turn.questions.pop(turn.person, None)
    value = answer.up if isinstance(answer, ClarifyThumb) else answer.score
    if value is not None and 0 <= value <= 100:
        before = card.voices().get(voice := (turn.person, answer.source))
        revise(turn, card, voice, value, before.wishes if before else ())
        saved(turn, value_name(value))
    turn.effects.append(Dismiss())


def _card_for(turn: Turn, said: Said) -> AnyCard | None:
    """The card that it replies to. A bare one means the card that was last shown before it."""
    chat = turn.chat
    if said.about:
        return rateable(chat.card_in(said.about))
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

    earlier = filter(came_first, reversed(chat.deliveries.showings))
    cards = (chat.cards[showing.owed.card] for showing in earlier)
    return next((card for card in cards if rateable(card) and not card.withdrawn), None)
