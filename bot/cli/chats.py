"""`noonshot chats`: list them, move one, shut one out, or erase a person from one."""

import re

from bot import app
from bot.adapters.terminal import Terminal
from bot.config import Config
from bot.core.chat import entry
from bot.core.conversation.effects import Failed, FollowUp, last
from bot.core.conversation.events import Address, Barring, Event, Forgetting
from bot.core.conversation.next_post import next_post_line
from bot.core.saying.language import ngettext
from bot.core.state.chat import Chat
from bot.errors import SetupError
from bot.storage.archive import Archive

_IDS = {"telegram": r"-?[0-9]{1,20}", "slack": r"[CDG][A-Z0-9]{2,30}"}


def show(config: Config) -> None:
    lines, problems = survey(Archive(app.store(config)))
    print("\n".join(lines) or "No chats yet.")
    fail_with(problems)


def survey(archive: Archive) -> tuple[list[str], list[str]]:
    """A line about each readable chat, and the problems, from one replay."""
    lines: list[str] = []
    problems = archive.problems(lambda chat: lines.append(_summary(chat)))
    return lines, problems


def _summary(chat: Chat) -> str:
    places = ngettext("{n} place", "{n} places", len(chat.listed))
    return f"{chat.id}: {places}. {_standing(chat)}"


def _standing(chat: Chat) -> str:
    if chat.presence.barred:
        return "Shut out."
    return next_post_line(chat, app.now()) if chat.presence.active else "The bot has left."


def move(config: Config, source: str, target: str) -> None:
    with Archive.owned(app.store(config)) as archive:
        old, new = find_chat(archive, source), archive.current_id(_full_id(target))
        chat, there = archive.read(old), archive.read(new)
        if old == new or not chat.size:
            raise SetupError(f"There is nothing to move from {old} to {new}.")
        if there.places or there.cards:
            raise SetupError(f"{new} has places or ratings of its own, so nothing was moved.")
        archive.carry(old, new, entry.arrival(old, new))
    print(f"Moved {old} to {new}. To undo: noonshot chats move {new} {old}")


def bar(config: Config, typed: str, *, barred: bool) -> None:
    with Archive.owned(app.store(config)) as archive:
        id = find_chat(archive, typed)
        _play(config, archive, Barring(at=Address(id), barred=barred))
    if barred:
        print(f"{id} is shut out, and its data is kept. To undo: noonshot chats allow {id}")
    else:
        print(f"{id} is not shut out.")


def forget(config: Config, typed: str, person: str) -> None:
    with Archive.owned(app.store(config)) as archive:
        chat = archive.read(find_chat(archive, typed))
        known = {
            *chat.deeds,
            *chat.roster.departed,
            *(change.person for change in chat.changes.values()),
        }
        if not person or not (person in known or chat.rated_by(person)):
            raise SetupError(f"{chat.id} has nothing from {person}. `noonshot export` shows ids.")
        _play(config, archive, Forgetting(at=Address(chat.id, person)))
    print(f"Erased {person} from {chat.id}.")


def _play(config: Config, archive: Archive, event: Event) -> None:
    effects = app.writer(config, archive).play(event)
    if failed := last(Failed, effects):
        raise SetupError(f"That was not saved: {failed.error}")
    if follow_up := last(FollowUp, effects):
        _play(config, archive, follow_up.event)


def _full_id(typed: str) -> str:
    for platform, form in _IDS.items():
        if found := re.fullmatch(f"(?:{platform}:)?({form})", typed):
            return f"{platform}:{found[1]}"
    if typed != Terminal.name:
        raise SetupError(f"{typed} is no chat id. They look like telegram:-1001234 or slack:C0123.")
    return typed


def find_chat(archive: Archive, typed: str) -> str:
    """A stored chat, named with or without its platform."""
    known = {*archive.ids(), Terminal.name}
    for id in map(archive.current_id, (typed, f"telegram:{typed}", f"slack:{typed}")):
        if id in known:
            return id
    raise SetupError(f"There is no chat {typed}. `noonshot chats` lists them.")


def fail_with(problems: list[str]) -> None:
    if problems:
        raise SetupError("\nnoonshot: ".join(problems))
