"""`/lunch language`."""

from babel import Locale

from bot.core.conversation.turn import Turn
from bot.core.reading.names import plain
from bot.core.saying.language import LANGUAGES, _, switch
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas
from bot.core.state.records import Configured


def choose(turn: Turn, text: str) -> None:
    if text:
        code = _read_language(plain(text))
        turn.begin("language")
        turn.record(Configured(language=code))
        switch(code)
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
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
