"""Turns a reply into a rating of the right card, and asks when it is unclear."""

from dataclasses import dataclass

from bot.core.asking.ratings import off_the_scale
from bot.core.conversation import questions
from bot.core.conversation.effects import Dismiss
from bot.core.conversation.events import Said
from bot.core.conversation.spellings import place_lists
from bot.core.conversation.tally import saved, value_name
from bot.core.conversation.turn import Turn
from bot.core.highball import remarks
from bot.core.highball.model import recipe_of
from bot.core.highball.naming import spellings
from bot.core.ratings.voices import rateable, reply_voice, revise
from bot.core.reading.names import digest
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.replies import Reply, read_drink_reply, read_meal_reply
from bot.core.reading.scores import Score
from bot.core.saying.buttons import OnCard, ThumbUp
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Refusal
from bot.core.saying.wording import dots
from bot.core.state.card import AnyCard, Voice, same
from bot.core.state.chat import Chat
from bot.core.state.deliveries import Showing
from bot.core.state.recipe import Recipe
from bot.core.state.records import Drink, Lunch, Rated, Value, Wish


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


def _recipe_of(chat: Chat, card: AnyCard) -> Recipe | None:
    return recipe_of(chat, card.of) if isinstance(card.of, Drink) else None


def read_reply(chat: Chat, card: AnyCard, text: str) -> Reply:
    if card.place:
        return read_meal_reply(text, **place_lists(chat, chat.places[card.place].name))
    if recipe := _recipe_of(chat, card):
        return read_drink_reply(text, spellings(recipe))
    return Reply(read_drink_reply(text, {}).rating)


def given(
    chat: Chat, card: AnyCard, voice: Voice, reply: Reply
) -> tuple[Value | None, tuple[Wish, ...]]:
    """What a reply gives. Where it is not clear, what its author has confirmed stands."""
    before, recipe = card.last_said().get(voice), _recipe_of(chat, card)
    wishes = remarks.wishes(chat, recipe, reply.remarks.clear) if recipe else ()
    if before and recipe:
        possible = remarks.wishes(chat, recipe, reply.remarks.possible)
        wishes += tuple(wish for wish in before.wishes if wish in possible and wish not in wishes)
    if isinstance(reply.rating, Options | Unread):
        return before.value if before else None, wishes
    return reply.rating, wishes


def count_reply(turn: Turn, said: Said, card: AnyCard) -> Reply:
    """Count all that is clear in it."""
    voice, reply = reply_voice(said), read_reply(turn.chat, card, said.text)
    if isinstance(reply.rating, Unread):
        raise off_the_scale(reply.rating)
    turn.for_us = reply.rating is not None or any(reply.remarks) or voice in card.last_said()
    revise(turn, card, voice, *given(turn.chat, card, voice, reply))
    if isinstance(reply.rating, float | bool) and said.at.view:  # far from the card's tally
        name = turn.chat.places[card.place].name if card.place else ""
        saved(turn, dots(name, value_name(reply.rating)))
    return reply


def ask_about(turn: Turn, said: Said, card: AnyCard, reply: Reply) -> None:
    """One question, about the first thing in a reply that is not clear."""
    id, voice, recipe = card.id, reply_voice(said), _recipe_of(turn.chat, card)
    before = card.last_said().get(voice)
    if isinstance(reply.rating, Options):
        if not any(before and same(before.value, each.value) for each in reply.rating.values):
            _ask(turn, card, reply.rating, voice)
    elif recipe and any(reply.remarks):
        questions.follow_up(turn, lambda later: _settle(later, id, voice, recipe, reply))


def _settle(turn: Turn, id: str, voice: Voice, recipe: Recipe, reply: Reply) -> None:
    """Learn which remark was meant and what a taste means in this recipe, and count them."""
    chat, card = turn.chat, turn.chat.cards[id]
    before, meant = card.last_said().get(voice), reply.remarks.clear
    known = before.wishes if before else ()
    possible = reply.remarks.possible
    if possible and set(known).isdisjoint(remarks.wishes(chat, recipe, possible)):
        meant += (remarks.ask_which(recipe, possible),)
    remarks.learn_meanings(turn, recipe, meant, deed="meaning")
    wishes = dict.fromkeys([*known, *remarks.wishes(chat, recipe, meant)])
    revise(turn, card, voice, before.value if before else None, tuple(wishes))


def _ask(turn: Turn, card: AnyCard, rating: Options[Score], voice: Voice) -> None:
    id, asked, source = card.id, digest(voice[0]), voice[1]
    actions: dict[str, Clarify | ClarifyThumb] = {
        label: ClarifyThumb(id, value, asked, source)
        if isinstance(value, bool)
        else Clarify(id, value, asked, source)
        for label, value in rating.values
    }

    def resume(turn: Turn, label: str | None) -> None:
        if label is not None:
            clarify(turn, actions[label])

    questions.remember(turn, list(actions), resume)
    one_number = len({label.partition("/")[0] for label in actions}) == 1
    question = _("Out of how many?") if one_number else _("Which is your rating?")
    actions[_("Not a rating")] = Clarify(id, None, asked, source)
    buttons = tuple(Button(label, action) for label, action in actions.items())
    turn.aside(question if rating.values[1:] else _("Is that your rating?"), (buttons,))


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


def card_for(turn: Turn, said: Said) -> AnyCard | None:
    """The card that it replies to. A bare one means the card that was last shown before it."""
    chat = turn.chat
    if said.about:
        return rateable(chat.card_in(said.about))
    if not (said.private or said.addressed):
        return None
    if reminded := next(filter(None, map(ThumbUp.read, said.about_buttons or ())), None):
        return rateable(chat.cards.get(reminded.card))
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
