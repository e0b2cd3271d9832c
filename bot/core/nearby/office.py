"""Where the team works, from a pin, coordinates or a map link."""

from bot.core.conversation import questions
from bot.core.conversation.events import Said
from bot.core.conversation.turn import Turn
from bot.core.lists.entries import LINK, read_entry, read_link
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
from bot.core.state.chat import Chat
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
    link = read_entry(text).link or ("/" in text and read_link(text))
    if position := read_position(text) or read_position(link or ""):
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
    if said.edited:
        return False
    if LINK.fullmatch(said.text.strip()):
        return _is_to_the_bot(turn, said) and _may_be_the_office(turn, said.text)
    if not (said.pin or read_position(said.text)):
        return False
    is_expected = _was_asked(turn) or bool(said.pin and _is_being_set_up(turn.chat))
    return _is_to_the_bot(turn, said) or (is_expected and not said.about)


def _is_to_the_bot(turn: Turn, said: Said) -> bool:
    """A reply to a card is about that card."""
    if not said.about:
        return said.private or said.addressed
    return said.about_ours and bool(turn.chat.size) and not turn.chat.card_in(said.about)


def _is_being_set_up(chat: Chat) -> bool:
    return chat.presence.active and not (chat.listed or chat.cards or chat.setup.office)


def _may_be_the_office(turn: Turn, link: str) -> bool:
    """Where a position is expected, even a short link needs an answer."""
    if turn.person in turn.questions:
        return _was_asked(turn)  # or else the link answers some other question
    return bool(read_position(link)) or not turn.chat.listed


def _was_asked(turn: Turn) -> bool:
    if (question := turn.questions.get(turn.person)) is None:
        return False
    return question.resume is _unanswered and turn.now - question.asked <= questions.FRESH


def take(turn: Turn, said: Said) -> None:
    if not _was_asked(turn) and not _is_the_office(turn, said):
        name, position = (tidy(said.pin.name), said.pin.position) if said.pin else ("", None)
        importing.add_one(turn, name, read_entry(said.text).link, position)
        return
    turn.questions.pop(turn.person, None)
    _save(turn, said.pin.position if said.pin else _take_position(said.text))


def _is_the_office(turn: Turn, said: Said) -> bool:
    """It asks, unless the team is being set up. A named spot or a link may be a place to eat."""
    if (said.pin and said.pin.name) or LINK.search(said.text):
        options = {_("Our office"): True, _("A place to eat"): False}
        return choose(_("Is that your office, or a place to eat?"), options)
    if turn.event.at.view:  # sent in private, so it may be their home
        confirm(_("Make that your team's office? Everyone in the team will see it."), _("Yes"))
    elif turn.chat.setup.office or turn.chat.listed:
        confirm(_("Is that where your office is?"), _("Yes"))
    return True
