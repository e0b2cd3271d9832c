"""Plain requests. One that is wholly understood is done, and one that comes close is proposed."""

from dataclasses import dataclass

from bot.core.conversation import commands
from bot.core.conversation.features import Features, Intent, Reach
from bot.core.conversation.spellings import known_tags, place_lists, tag_lists
from bot.core.conversation.turn import Turn
from bot.core.reading.locales import Words
from bot.core.reading.requests import Plain, read_requests
from bot.core.reading.when import read_when, write_when
from bot.core.saying.doubts import confirm
from bot.core.saying.language import _
from bot.core.saying.wording import sentences, when_name
from bot.core.state.card import AnyCard
from bot.core.state.records import Drink
from bot.core.state.when import When, only

TODAY = Words("today")


@dataclass(frozen=True)
class Request:
    intent: Intent
    command: str
    question: str
    opens: bool  # the message starts with it
    is_whole: bool  # every word of the message is accounted for
    is_sure: bool  # and it may be done without asking
    is_complete: bool  # and it leaves no day or place to be assumed


def read(turn: Turn, text: str, card: AnyCard | None, *, addressed: bool) -> Request | None:
    """`this place` is the card's, or else today's pick."""
    chat = turn.chat
    lunch = card if card and card.place else chat.lunch_on(turn.today)
    own = chat.places[lunch.place].name if lunch else ""
    lists = place_lists(chat, own) | tag_lists(chat)
    for plain in read_requests(text, addressed=addressed, **lists):
        intent = _intent(turn.features.intents[plain.intent], plain, card, addressed=addressed)
        if intent and (request := _filled_in(turn, intent, plain, own, addressed=addressed)):
            return request
    return None


def _intent(
    intent: Intent, plain: Plain, card: AnyCard | None, *, addressed: bool
) -> Intent | None:
    of_a_drink = card is not None and isinstance(card.of, Drink)
    if of_a_drink and intent.for_a_drink and not plain.slots:
        return intent.for_a_drink
    return intent if addressed or not (of_a_drink or intent.reach is Reach.BOT) else None


def _filled_in(
    turn: Turn, intent: Intent, plain: Plain, own: str, *, addressed: bool
) -> Request | None:
    """None if the sentence lacks a place that the intent takes, or has a day that it doesn't."""
    usual = {"place": own, "when": "" if intent.lasting else str(TODAY)}
    usual |= dict.fromkeys(("day", "tag", "walk", "spot"), "")
    slots = usual | dict(plain.nearby) | dict(plain.slots)
    when = read_when(slots["when"], turn.day, once=not intent.weekly)
    is_elsewhen = when != only(turn.day) and not intent.takes("when")
    if (intent.takes("place") and not slots["place"]) or (is_elsewhen and plain.is_whole):
        return None
    if intent.reach is Reach.BOT and "place" in plain.nearby:  # it is about that place instead
        return None
    typed = shown = slots
    if isinstance(when, When):
        typed = slots if when.recurs and not when.dated else slots | {"when": write_when(when)}
        shown = slots | {"when": when_name(when, turn.today)}
    has_a_spare = any(not intent.takes(slot) for slot in plain.nearby.keys() - {"when"})
    is_for_good = intent.reach is Reach.OWN and isinstance(when, When) and when.recurs
    may_act = addressed or intent.reach is Reach.OWN
    is_sure = plain.is_sure and may_act and not (has_a_spare or is_for_good)
    command = intent.command.format_map(typed).strip()
    has_a_default = {"place"} if intent.lasting else {"place", "when"}
    assumed = has_a_default - plain.nearby.keys() - plain.slots.keys()
    is_complete = is_sure and not any(map(intent.takes, assumed))
    more = _("I can do only that part of your message.") if plain.has_more and addressed else ""
    question = sentences(_question(intent, shown), more)
    return Request(intent, command, question, plain.opens, plain.is_whole, is_sure, is_complete)


def _question(intent: Intent, slots: dict[str, str]) -> str:
    """It ends with any slot that the command may take, and that its own words leave out."""
    unnamed = (
        name for name in slots if intent.takes(name) and f"{{{name}}}" not in intent.question
    )
    afterwords = (f"({slots[name]})" for name in unnamed if slots[name])
    return " ".join([_(intent.question, **slots), *afterwords])


def foresee(features: Features, text: str, *, or_nearly: bool = False) -> commands.Request | None:
    """The command that a message to the bot comes to, as far as can be told without its chat."""
    for plain in read_requests(text, addressed=True, known_tag=known_tags()):
        if plain.is_whole or or_nearly:
            return commands.parse(features, features.intents[plain.intent].command)
    return None


def carry_out(turn: Turn, request: Request) -> None:
    if not request.is_sure:
        discreetly = request.intent.discreetly if turn.is_public else ""
        confirm(_(discreetly) if discreetly else request.question, _("Yes"))
    commands.run(turn, commands.parse(turn.features, request.command))
    if request.intent.then:
        request.intent.then(turn)
