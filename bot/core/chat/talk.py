"""Sorts a message: a list, a command, a position, an answer, a rating, a request, or talk."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.core import limits
from bot.core.chat import welcome
from bot.core.conversation import commands, events, questions, requests
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import check_size
from bot.core.lunch import detours
from bot.core.lunch.buttons import AteAt
from bot.core.nearby import office
from bot.core.places import editing, importing
from bot.core.ratings import replies
from bot.core.reading.outcomes import Options
from bot.core.reading.replies import read_bare_rating
from bot.core.saying.doubts import Answers
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.screens import diet_and_allergies, my_lunch
from bot.core.state.card import AnyCard


def sort(turn: Turn, said: events.Said) -> None:
    if said.file and commands.brings_list(turn.features, said):
        _take_file(turn, said.file)
    elif command := commands.read(turn.features, said):
        if not said.edited:
            _take_command(turn, said, command)
    elif office.is_sent(turn, said):
        _request(turn, lambda later: office.take(later, said))
    elif not said.pin and not questions.take_answer(turn, said):
        _take_words(turn, said)


def _request(turn: Turn, run: Callable[[Turn], None], answers: Answers = ()) -> None:
    """A chat's first request also joins it, in whichever turn the request goes through."""

    def join_and_run(later: Turn) -> None:
        welcome.join(later)
        run(later)

    questions.attempt(turn, join_and_run, answers)


def _plain_request(turn: Turn, request: requests.Request) -> None:
    _request(turn, lambda later: requests.carry_out(later, request))


def _take_file(turn: Turn, file: events.Attachment) -> None:
    check_size(file.size)
    if (data := file.data) is None:
        raise events.NeedsFile
    _request(turn, lambda later: importing.add_file(later, data), file.answers)


def _take_command(turn: Turn, said: events.Said, command: commands.Request) -> None:
    """A sentence may start with a command's word. After a slash, the command comes first."""
    sentence, card = commands.sentence(said), turn.chat.card_in(said.about)
    if not said.text.startswith("/"):
        plain = requests.read(turn, sentence, card, addressed=True)
        if plain and (plain.is_sure or (plain.opens and _differs(turn, plain, command))):
            _plain_request(turn, plain)
            return
    try:
        _request(turn, lambda later: commands.run(later, command))
    except Refusal:
        plain = requests.read(turn, sentence, card, addressed=True)
        if plain is None or commands.parse(turn.features, plain.command) == command:
            raise
        if not (plain.is_complete or command.is_unknown or not said.text.startswith("/")):
            raise
        _plain_request(turn, replace(plain, is_sure=False) if turn.records else plain)


def _differs(turn: Turn, plain: requests.Request, command: commands.Request) -> bool:
    return commands.parse(turn.features, plain.command).command is not command.command


def _take_words(turn: Turn, said: events.Said) -> None:
    """An answer to what the bot asked the whole chat, a rating, a plain request, or talk."""
    chat = turn.chat
    offer = AteAt.read(said.about_buttons[0]) if said.about_buttons else None
    if offer and offer.card in chat.cards and not said.edited:
        turn.for_us = True
        detours.answer(turn, said.text, chat.cards[offer.card].day)
        return
    to_us, card = said.private or said.addressed, replies.card_for(turn, said)
    about, request = card or chat.card_in(said.about), None
    if to_us or about:
        request = requests.read(turn, said.text, about, addressed=to_us)
    if request and about and not to_us:
        turn.unasked_about = about.id
    if request and request.is_whole and not said.edited and not _has_a_thumb(turn, said, card):
        _plain_request(turn, request)
    elif card:
        _take_reply(turn, said, card, None if said.edited else request)
    elif request and not said.edited:
        _plain_request(turn, request)
    if not (turn.for_us or said.edited):
        _take_talk(turn, said)


def _has_a_thumb(turn: Turn, said: events.Said, card: AnyCard | None) -> bool:
    """A request passes over emoji, so one that seems whole may still come with a rating."""
    reply = replies.read_reply(turn.chat, card, said.text) if card else None
    return reply is not None and reply.has_mark and isinstance(reply.rating, bool)


def _take_reply(
    turn: Turn, said: events.Said, card: AnyCard, request: requests.Request | None
) -> None:
    """What is clear counts, whatever else is then asked."""
    reply = replies.count_reply(turn, said, card)
    if not (said.private or said.addressed or reply.is_for_us):
        turn.unasked_about = card.id
    options = reply.rating.values if isinstance(reply.rating, Options) else ()
    may_be_a_score = any(isinstance(option.value, float) for option in options)
    if request and not may_be_a_score:
        turn.for_us = True
        questions.follow_up(turn, lambda later: requests.carry_out(later, request))
    else:
        replies.ask_about(turn, said, card, reply)


def _take_talk(turn: Turn, said: events.Said) -> None:
    """A chat that has no places was asked where it eats, so this may be the answer."""
    chat = turn.chat
    replied = said.about and said.about_ours and not chat.card_in(said.about) and chat.size
    asked = not chat.listed and not chat.recent(1) and (said.private or said.addressed or replied)
    if said.private and not said.about and read_bare_rating(said.text) is not None:
        raise Refusal(_("There is no card to rate yet. Try /lunch or /highball"))
    if asked and re.search("[,、，\n]", said.text.strip()):
        _request(turn, lambda later: importing.offer_to_add(later, said.text))
    elif asked and turn.teams_of(turn.person):
        text = _("I did not understand that, so nothing has changed.")
        turn.aside(text, ((diet_and_allergies(), my_lunch()),))
    elif asked or said.addressed:
        welcome.join(turn)
        if not replied or said.addressed:
            turn.aside(_("See what I can do: /lunch help") if chat.places else editing.ask())


def unfetched(_turn: Turn, _event: events.Unfetched) -> None:
    raise Refusal(_("I could not fetch that file, so nothing was added. Please send it again."))


def overloaded(turn: Turn, event: events.Overloaded) -> None:
    if event.too_fast:
        text = _(
            "That is over {commands} commands or {presses} presses a minute, so I am skipping "
            "yours. Please wait a moment. Ratings still count.",
            commands=limits.COMMANDS_A_MINUTE,
            presses=limits.PRESSES_A_MINUTE,
        )
    else:
        text = _("I am still busy with earlier requests here, so I am skipping new ones for now.")
    turn.aside(text)
