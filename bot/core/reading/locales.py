"""What people type, as the files in `bot/locales/CODE` define it."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from babel import Locale

from bot.core.saying.language import LANGUAGES, LOCALES, SOURCE, spoken

# A list of spellings, a template, or a table of either.
Definition = list[str] | str | dict[str, Any]


@cache
def definitions(code: str) -> dict[str, Definition]:
    """By name. The files of a language are only its topics, and share one set of names."""
    found = _calendar(code)
    for file in (LOCALES / code).iterdir():
        if file.name.endswith(".toml"):
            defined = tomllib.loads(file.read_text("utf-8"))
            if twice := found.keys() & defined.keys():
                raise ValueError(f"{code}/{file.name} defines {min(twice)} again")
            found |= defined
    return found


def _calendar(code: str) -> dict[str, Definition]:
    """Weekdays from 0 for Monday, and months from 1, each by its long and short names."""
    locale = Locale.parse(code)
    tables: dict[str, Definition] = {}
    for name, contexts in (("weekday_name", locale.days), ("month_name", locale.months)):
        forms = [contexts[use][width] for use in contexts for width in ("wide", "abbreviated")]
        tables[name] = {str(n): [form[n] for form in forms] for n in forms[0]}
    return tables


def definition(code: str, name: str) -> Definition:
    """`table.key` is one entry of a table. What a language leaves out has no spellings."""
    found: Any = definitions(code)
    for part in name.split("."):
        found = found.get(part, []) if isinstance(found, dict) else []
    return found  # type: ignore[no-any-return]


def languages() -> list[str]:
    """Every language works in every chat. The one being spoken is tried first."""
    return sorted(LANGUAGES, key=lambda code: code != spoken())


@dataclass(frozen=True)
class Words:
    """What people type for one thing, in any language: a list that the language files name."""

    name: str

    @property
    def key(self) -> str:
        """Its name within its table."""
        return self.name.rpartition(".")[2]

    def __contains__(self, typed: str) -> bool:
        return typed in _spellings(self.name)

    def __iter__(self) -> Iterator[str]:
        return iter(_spellings(self.name))

    def __str__(self) -> str:
        """The first spelling in the language being spoken."""
        return next(iter(definition(spoken(), self.name) or definition(SOURCE, self.name)))


@cache
def _spellings(name: str) -> dict[str, None]:
    lists = (definition(code, name) for code in LANGUAGES)
    if not (found := dict.fromkeys(word.casefold() for words in lists for word in words)):
        raise LookupError(f"no language has words for {name}")
    return found
