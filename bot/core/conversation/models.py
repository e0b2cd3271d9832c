"""Choosing among models, for lunch and for drinks alike."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import commas, sentences

Name = TypeVar("Name", bound=str)


class Choice(NamedTuple):
    words: Words
    about: str


def read_choice(text: str, choices: Mapping[Name, Choice]) -> Name:
    for name, choice in choices.items():
        if plain(text) in choice.words:
            return name
    raise Refusal(_offer(choices))


def describe_choice(name: Name, choices: Mapping[Name, Choice]) -> str:
    words, about = choices[name]
    return sentences(_("Model: {name} ({about}).", name=words, about=_(about)), _offer(choices))


def _offer(choices: Mapping[Name, Choice]) -> str:
    names = commas(str(choice.words) for choice in choices.values())
    return _("The models are {names}; each reads the same ratings.", names=names)
