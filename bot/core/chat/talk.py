"""Sorts a message: a list, a command, an answer, a rating, or only talk."""

import re
from collections.abc import Callable

from bot.core import limits
from bot.core.chat import welcome
from bot.core.conversation import commands, events, questions
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import check_size
from bot.core.lunch import detours
from bot.core.lunch.buttons import AteAt
from bot.core.places import editing, importing
from bot.core.ratings import replies
from bot.core.saying.doubts import Answers
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal


def sort(turn: Turn, said: events.Said) -> None:
    if said.file and commands.brings_list(turn.features, said):
        _take_file(turn, said.file)
    elif request := commands.read(turn.features, said):
        if not said.edited:
            _request(turn, lambda later: commands.run(later, request))
    elif not questions.take_answer(turn, said):
        _take_words(turn, said)


def _request(turn: Turn, run: Callable[[Turn], None], answers: Answers = ()) -> None:
    """A chat's first request also joins it, in whichever turn the request goes through."""

    def join_and_run(later: Turn) -> None:
        welcome.join(later)
        run(later)

    questions.attempt(turn, join_and_run, answers)


def _take_file(turn: Turn, file: events.Attachment) -> None:
    check_size(file.size)
    if (data := file.data) is None:
        raise events.NeedsFile
    _request(turn, lambda later: importing.add_file(later, data), file.answers)


def _take_words(turn: Turn, said: events.Said) -> None:
    """A rating, an answer to what the bot asked the whole chat, or talk."""
    chat = turn.chat
    offer = AteAt.read(said.about_buttons[0]) if said.about_buttons else None
    if offer and offer.card in chat.cards and not said.edited:
        turn.for_us = True
        detours.answer(turn, said.text, chat.cards[offer.card].day)
        return
    replied = said.about and said.about_ours and not chat.card_in(said.about) and chat.size
    asked = not chat.listed and not chat.cards and (said.private or said.addressed or replied)
    replies.reply(turn, said)
    if turn.for_us or said.edited or not (said.addressed or asked):
        return
    if asked and re.search("[,、，\n]", said.text.strip()):
        _request(turn, lambda later: importing.offer_to_add(later, said.text))
        return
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
