"""The language being spoken, and its messages from `bot/locales/CODE/messages.po`."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE = "en"  # the language of the messages in the code
LOCALES = resources.files("bot") / "locales"
LANGUAGES = (SOURCE, *sorted({f.name for f in LOCALES.iterdir() if f.is_dir()} - {SOURCE}))

_spoken = ContextVar("language", default=SOURCE)


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def switch(code: str) -> None:
    """Speak another language until the enclosing `speaking` ends."""
    _spoken.set(code)


def nearest(locale: str) -> str:
    """Our language for someone whose locale is `ja`, `ja-JP` or `ja_JP.UTF-8`."""
    code = locale.replace("-", "_").partition("_")[0].partition(".")[0].lower()
    return code if code in LANGUAGES else SOURCE


@cache
def catalogue(code: str) -> NullTranslations:
    """Compiled in memory, so that the file that a translator edits is the one that runs."""
    if code not in LANGUAGES[1:]:
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / code / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str, /, **values: object) -> str:
    return catalogue(spoken()).gettext(message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return catalogue(spoken()).ngettext(one, many, n).format(n=f"{n:,}", **values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    return catalogue(spoken()).pgettext(context, message).format(**values)


def N_(message: str) -> str:
    """Marks a message in a table, for `_` to translate when it is used."""
    return message
