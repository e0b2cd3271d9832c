"""Routes each event to the part of the conversation that answers it."""

import re
from dataclasses import dataclass, replace

from bot.core import commands, limits, presses
from bot.core.cards import render
from bot.core.chat import entry, welcome
from bot.core.conversation import deliveries, events, questions
from bot.core.conversation.turn import Redraw, Turn
from bot.core.lists.entries import check_size
from bot.core.lunch import detours, noon
from bot.core.people import forget
from bot.core.places import editing as places
from bot.core.places import importing
from bot.core.ratings import ratings, readback
from bot.core.saying import buttons
from bot.core.saying.language import _, nearest, speaking, spoken
from bot.core.saying.messages import Refusal
from bot.core.state.chat import Chat
from bot.core.state.records import Departed, Paged, Present


@dataclass(frozen=True)
class Demand:
    """What a request asks of the bot, as far as can be told without its chat."""

    press: bool = False
    reads: bool = False
    heavy: bool = False


def demand(event: events.Event) -> Demand | None:
    """None for a rating, for talk, and for whatever comes from no person."""
    match event:
        case events.Pressed() if isinstance(event.action, presses.RATINGS):
            return None
        case events.Pressed():
            return Demand(press=True, reads=isinstance(event.action, buttons.AteElsewhere))
        case events.Said(edited=False) if _brings_list(event):
            return Demand(heavy=True)
        case events.Said(edited=False) if request := commands.read(event):
            command = request.command or commands.HELP
            return Demand(reads=command.reads, heavy=command.heavy)
    return None


def language_of(chat: Chat, event: events.Event) -> str:
    if chat.size or not event.profile:
        return chat.settings.language
    return nearest(event.profile.locale)


def respond(turn: Turn, zone: str, *, listed: bool = True) -> None:
    """Work out what an event changes and what to answer.

    `zone` is for a new chat. One that the owner has not `listed` needs an invitation.
    """
    chat, event, outcome = turn.chat, turn.event, turn.outcome
    with speaking(language_of(chat, event)):
        if not entry.is_welcome(turn, listed):
            asked = isinstance(event, events.Said) and (event.private or demand(event))
            entry.turn_away(turn, asked=bool(asked))
            return
        try:
            deliveries.recognise_stray(turn)
            _route(turn, zone)
        except Refusal as refusal:
            outcome.refused = True
            turn.aside(str(refusal))
        if outcome.heard and turn.person in chat.departed:
            turn.record(Departed(turn.person, gone=False))
        at_once = any(isinstance(record, Paged) for record in turn.records)
        for card in dict.fromkeys(turn.stale):
            shown = render(chat, card)
            outcome.redraws.append(Redraw(card.id, tuple(card.messages), shown, at_once))
        outcome.language = spoken()
        outcome.next_post = chat.next_post(turn.now)


def _route(turn: Turn, zone: str) -> None:
    chat = turn.chat
    match event := turn.event:
        case events.Said():
            _hear(turn, event, zone)
        case events.Pressed():
            turn.outcome.heard = True
            presses.press(turn, event.action)
        case events.Reacted():
            ratings.react(turn, event)
        case events.Reconnected() if chat.presence.active:
            readback.ask_for_readbacks(turn)
        case events.Reread():
            readback.catch_up(turn, event)
        case events.Joined():
            welcome.greet(turn, event, zone)
        case events.Left() if chat.presence.active and event.at.chat == chat.id:
            turn.record(Present(active=False))
        case events.MembersChanged():
            welcome.members_changed(turn, event)
        case events.Tick():
            turn.outcome.to = replace(event.at, topic=chat.settings.topic)
            turn.outcome.urgent = True
            noon.post(turn)
        case events.Resumed() if chat.presence.active:
            turn.outcome.urgent = True
            deliveries.resume(turn)
        case events.Sending():
            deliveries.sending(turn, event)
        case events.Delivered():
            deliveries.delivered(turn, event)
        case events.Undelivered():
            deliveries.undelivered(turn, event)
        case events.Erased():
            forget.erased(turn, event)
        case events.Barring():
            entry.bar(turn, event)
        case events.Forgetting():
            forget.forget(turn, "me")
        case events.Overloaded():
            welcome.overloaded(turn, event)
        case events.Unfetched():
            raise Refusal(
                _("I could not fetch that file, so nothing was added. Please send it again.")
            )


def _hear(turn: Turn, said: events.Said, zone: str) -> None:
    if said.file and _brings_list(said):
        if said.file.data is None and said.file.size <= limits.FILE:
            raise events.NeedsFile
        welcome.join(turn, zone)
        check_size(said.file.size)
        data = said.file.data or b""
        questions.attempt(turn, lambda later: importing.add_file(later, data), said.file.answers)
    elif request := commands.read(said):
        if not said.edited:
            welcome.join(turn, zone)
            commands.run(turn, request)
    elif not questions.hear(turn, said):
        _hear_words(turn, said, zone)


def _hear_words(turn: Turn, said: events.Said, zone: str) -> None:
    """A rating, an answer to what the bot asked the whole chat, or talk."""
    chat, outcome = turn.chat, turn.outcome
    match said.about_buttons:
        case (buttons.AteAt(card=id), *_) if id in chat.cards and not said.edited:
            outcome.heard = True
            detours.answer(turn, said.text, chat.cards[id].day)
            return
    replied = said.about and said.about_ours and said.about not in chat.posted and chat.size
    asked = not chat.listed and not chat.cards and (said.private or said.addressed or replied)
    lost = not said.edited and (said.addressed or asked)
    if lost:
        welcome.join(turn, zone)
        outcome.heard = False
    ratings.reply(turn, said)
    if not lost or outcome.heard:
        return
    outcome.heard = True
    if asked and re.search("[,、，\n]", said.text.strip()):
        questions.attempt(turn, lambda later: importing.offer_to_add(later, said.text))
    elif not replied or said.addressed:
        turn.aside(_("See what I can do: /lunch help") if chat.places else places.ask())


def _brings_list(said: events.Said) -> bool:
    """Teams share files all day, so in a group one must be meant for the bot."""
    if not said.file or said.edited:
        return False
    if request := commands.read(said):
        return request.command is commands.ADD and not request.text
    return not said.file.quoted and (said.private or said.addressed)
