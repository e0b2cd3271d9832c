"""Where the team works, from a pin, coordinates or a map link."""

from bot.core.conversation import questions
from bot.core.conversation.events import Said
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import LINK, read_entry
from bot.core.nearby import searching
from bot.core.places import importing
from bot.core.places.figures import map_link
from bot.core.reading.grammar import NOTHING
from bot.core.reading.names import plain, tidy
from bot.core.reading.positions import read_position
from bot.core.saying.buttons import Action
from bot.core.saying.doubts import choose, confirm
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import lines, shorten
from bot.core.state.details import Position
from bot.core.state.records import Located


class MoveOffice(Action):
    verb = "office"


def command(turn: Turn, text: str) -> None:
    if not text:
        ask(turn)
    elif plain(text) in NOTHING:
        turn.begin("office")
        turn.record(Located(None))
        turn.say(describe(turn))
    else:
        _save(turn, _take_position(text))


def ask(turn: Turn) -> None:
    """The question has no options. It only marks that this person's next pin is for us."""
    questions.remember(turn, (), _unanswered)
    turn.aside(lines(describe(turn), _how()))


def _unanswered(_turn: Turn, _answer: str | None) -> None:
    pass


def describe(turn: Turn) -> str:
    if office := turn.chat.setup.office:
        return _("Your office is at {position}.", position=office)
    return _("I don't know where your office is.")


def _how() -> str:
    return _(
        "To tell me, reply with a pin (on Telegram: 📎, then Location), or send its coordinates:\n"
        "/lunch office 35.681,139.767\n"
        "To copy them in Google Maps, right-click the spot. On a phone, press and hold it."
    )


def _take_position(text: str) -> Position:
    """A share button may put a name before its link."""
    link = read_entry(text).link
    if position := read_position(link or text):
        return position
    if link:
        cause = _("That link has no coordinates in it. Short map links never do.")
    else:
        cause = _(
            "I can't read “{text}” as a latitude and a longitude, and I don't look up addresses.",
            text=shorten(text),
        )
    raise Refusal(lines(cause, _how()))


def _save(turn: Turn, position: Position) -> None:
    turn.begin("office")
    turn.record(Located(position))
    saved = _("I will estimate walks from your office, at {position}.", position=position)
    notice, buttons = searching.offer(turn) if turn.host.map_server else ("", ())
    turn.say(lines(saved, notice), buttons=buttons, link=map_link(position))


def is_sent(turn: Turn, said: Said) -> bool:
    """Whether a message gives the bot a position. People also share pins with each other."""
    chat = turn.chat
    is_a_link = LINK.fullmatch(said.text.strip())
    if said.edited or not (said.pin or is_a_link or read_position(said.text)):
        return False
    if said.about:
        is_for_us = said.about_ours and bool(chat.size) and not chat.card_in(said.about)
    else:
        is_new = chat.presence.active and not (chat.listed or chat.cards or chat.setup.office)
        is_for_us = said.private or said.addressed or bool(said.pin and is_new)
    if _was_asked(turn):
        return is_for_us or not (said.about or is_a_link)
    has_a_question = turn.person in turn.questions  # a link may be its answer
    return is_for_us and not (is_a_link and (has_a_question or not _may_be_a_map(turn, said.text)))


def _may_be_a_map(turn: Turn, link: str) -> bool:
    """In a chat that is being set up, even a short link needs an answer."""
    return bool(read_position(link)) or not turn.chat.listed


def _was_asked(turn: Turn) -> bool:
    question = turn.questions.get(turn.person)
    is_fresh = question is not None and turn.now - question.asked <= questions.FRESH
    return question is not None and is_fresh and question.resume is _unanswered


def take(turn: Turn, said: Said) -> None:
    """A named spot or a link may as well be somewhere to eat."""
    if not _was_asked(turn):
        name, link = tidy(said.pin.name) if said.pin else "", read_entry(said.text).link
        options = {_("Our office"): True, _("A place to eat"): False}
        if (name or link) and not choose(_("Is that your office, or a place to eat?"), options):
            importing.add_one(turn, name, link, said.pin.position if said.pin else None)
            return
        if turn.chat.setup.office and not (name or link):
            confirm(_("Move your office there?"), _("Move it"))
    turn.questions.pop(turn.person, None)
    _save(turn, said.pin.position if said.pin else _take_position(said.text))
