"""Joining a chat: who is let in, the first words, the help and the language."""

from babel import Locale

from bot.core import limits
from bot.core.chat import schedule
from bot.core.conversation import events
from bot.core.conversation.turn import Turn
from bot.core.places import editing as places
from bot.core.reading.names import plain
from bot.core.saying.language import LANGUAGES, _, nearest, switch
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, lines
from bot.core.state.records import Configured, Departed, Invited, Present, Retimed


def join(turn: Turn, zone: str) -> None:
    """A new chat takes the zone and the language of whoever sets it up."""
    turn.outcome.heard = True
    if turn.chat.presence.active:
        return
    profile = turn.profile
    if not turn.chat.size:
        language, topic = nearest(profile.locale), turn.event.at.topic
        turn.record(Configured(language=language, zone=profile.zone or zone, topic=topic))
        switch(language)
    turn.record(Present(active=True), Retimed(turn.stamp))


def greet(turn: Turn, joined: events.Joined, zone: str) -> None:
    new = joined.private or not turn.chat.presence.active
    join(turn, zone)
    if joined.invited and not turn.chat.presence.invited:
        turn.record(Invited())
    if new:
        start(turn, "")


def members_changed(turn: Turn, event: events.MembersChanged) -> None:
    """Only someone who is on record already leaves a trace by going."""
    chat = turn.chat
    for person in event.gone:
        if person not in chat.departed and (chat.deeds.get(person) or chat.rated_by(person)):
            turn.record(Departed(person))
    turn.record(*(Departed(person, gone=False) for person in event.come if person in chat.departed))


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


def start(turn: Turn, _code: str) -> None:
    turn.say(
        lines(
            _("I pick where you eat, and learn from your 👍, 👎 and scores."),
            _("For a pick now: /lunch") if turn.chat.listed else places.ask(),
            schedule.introduction(turn),
            _("Everything else: /lunch help"),
        )
    )


def menu() -> dict[str, str]:
    return {
        "lunch": _("Today's pick"),
        "highball": _("The next drink to mix"),
        "stats": _("What the bot has learned"),
        "help": _("What you can do"),
    }


def language(turn: Turn, text: str) -> None:
    if text:
        code = _read_language(plain(text))
        turn.begin("language")
        turn.configure(Configured(language=code))
        switch(code)
    turn.say(describe_language(turn))


def describe_language(turn: Turn) -> str:
    other = next(code for code in LANGUAGES if code != turn.chat.settings.language)
    # Translators: name your own language here.
    return _("I speak English here. To change that: /lunch language {other}", other=other)


def _read_language(typed: str) -> str:
    """By its code, or its name in any of our languages."""
    for code in LANGUAGES:
        locale = Locale.parse(code)
        names = (locale.get_display_name(other) or "" for other in LANGUAGES)
        if typed in map(plain, names) or typed.replace("_", "-").partition("-")[0] == code:
            return code
    choices = (f"{code} ({Locale.parse(code).get_display_name()})" for code in LANGUAGES)
    raise Refusal(_("The languages are {choices}.", choices=commas(choices)))
