"""Opens and redraws screens, and keeps what is personal out of a group."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from bot.core.conversation.effects import Answer, Asked, Link, Toast, every
from bot.core.conversation.events import NEW_VIEW, Opened, Said
from bot.core.conversation.turn import Turn, dead_button
from bot.core.saying.language import _
from bot.core.saying.messages import Button, Buttons, Message
from bot.core.saying.screens import MyLunch, Screen, back, my_lunch
from bot.core.saying.wording import lines
from bot.core.state.records import Departed

T = TypeVar("T")


def show(turn: Turn, screen: Screen) -> None:
    """In place of the one that the person is at, or else wherever they can see it in private."""
    event, chat = turn.event, turn.chat
    is_a_team = chat.presence.active and not (event.private or event.anonymous)
    if is_a_team and turn.person not in chat.members:
        turn.record(Departed(turn.person, gone=False))
    if turn.is_public and turn.can_toast:
        turn.effects.append(Link(screen.data))
        return
    if event.anonymous:
        _point_there(turn, _("Tap to open it in private."), Button(_("Open"), screen))
        return
    message = replace(turn.features.screens[screen.verb].draw(turn, screen), names_team=True)
    if event.at.view:
        message = _under_the_news(turn, message)
    turn.effects.append(Answer(replace(event.at, view=event.at.view or NEW_VIEW), message))
    if turn.is_public:
        _point_there(turn, _("I have sent you that in private."), Button(message.title, screen))
    turn.shows_a_screen = True


def opened(turn: Turn, event: Opened) -> None:
    turn.for_us = True
    if (screen := turn.features.screen(event.data)) is None:
        raise dead_button()
    show(turn, screen)


def _under_the_news(turn: Turn, screen: Message) -> Message:
    """What the turn has told the person so far goes above the screen, and not in its place."""
    told = [answer for answer in every(Answer, turn.effects) if _is_in_view(turn, answer)]
    turn.effects = [effect for effect in turn.effects if effect not in told]
    news = lines(
        *(answer.message.text for answer in told if answer.message.text not in screen.text)
    )
    return replace(screen, text=f"{news}\n\n{screen.text}".strip())


def _is_in_view(turn: Turn, answer: Answer) -> bool:
    return answer.to == turn.event.at or (turn.event.private and not answer.message.file)


def review(turn: Turn, *, is_done: bool) -> None:
    """The router calls this at the end of every turn."""
    if turn.event.at.view and not turn.shows_a_screen:
        _leave_a_way_back(turn)
    elif turn.is_public and turn.is_confidential:
        _answer_in_private(turn, is_done=is_done)


def _leave_a_way_back(turn: Turn) -> None:
    """An answer takes the screen's place. One that went to the team is repeated there."""
    at, answers = turn.event.at, every(Answer, turn.effects)
    if not (own := [answer for answer in answers if answer.to == at]):
        own = [Answer(at, Message(text, aside=True)) for text in _what_happened(turn)[-1:]]
    turn.effects = [effect for effect in turn.effects if effect not in own]
    way_back = () if isinstance(turn.event, Said) else ((back(MyLunch()),),)
    for answer in own:
        message = replace(
            answer.message, buttons=answer.message.buttons + way_back, names_team=True
        )
        turn.effects.append(replace(answer, message=message))


def _what_happened(turn: Turn) -> list[str]:
    if toasts := every(Toast, turn.effects):
        return [] if turn.can_toast else [toast.text for toast in toasts]
    told = [answer.message.text for answer in every(Answer, turn.effects) if not answer.to.view]
    return told or ([_("Done.")] if turn.records else [])


def _answer_in_private(turn: Turn, *, is_done: bool) -> None:
    asides = [a for a in every(Answer, turn.effects) if a.message.aside and not a.to.view]
    if not asides or turn.shows_a_screen:
        return
    turn.effects = [effect for effect in turn.effects if effect not in asides]
    for answer in asides:
        turn.whisper(turn.person, answer.message.text, answer.message.buttons)
    if is_done:
        _point_there(turn, _("Done. The details are private."))
    elif every(Asked, turn.effects):
        _point_there(turn, _("I have a question about that, in private."))
    else:
        _point_there(turn, _("Nothing has changed. I have told you why in private."))


def _point_there(turn: Turn, text: str, button: Button | None = None) -> None:
    """A bot can't write to someone who has never opened it, so the group gets a way in."""
    message = Message(text, buttons=((button or my_lunch(),),), aside=True)
    turn.effects.append(Answer(turn.event.at, message, fleeting=True))


def paged(
    items: Sequence[T], page: int, size: int, to: Callable[[int], Screen]
) -> tuple[Sequence[T], int, Buttons]:
    """One page's items, its number, and a row that turns it."""
    pages = max(ceil(len(items) / size), 1)
    page %= pages
    turns = (
        Button("◀", to((page - 1) % pages)),
        Button(f"{page + 1}/{pages}", to(page)),
        Button("▶", to((page + 1) % pages)),
    )
    return items[page * size :][:size], page, (turns,) if pages > 1 else ()
