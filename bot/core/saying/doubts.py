"""Asking instead of guessing.

Code that meets two likely readings asks here. That raises a `Doubt`, which undoes the turn;
once the person has answered, their whole request runs again, and the same call returns the answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from bot.core.saying.messages import Button, Refusal

T = TypeVar("T")
Answers = Sequence[
    tuple[str | None, str]
]  # each with its question; None answers any that offers it

_given: ContextVar[list[tuple[str | None, str]]] = ContextVar("answers")


class Doubt(Refusal):
    def __init__(
        self,
        question: str,
        options: Sequence[str],
        *,
        free: bool,
        leading: bool = False,
        beside: Sequence[Button] = (),
    ) -> None:
        super().__init__(question)
        self.options = tuple(options)
        self.free = free  # any words will do as an answer
        self.leading = leading  # "yes" means its first option
        self.beside = beside  # buttons that help to decide, and leave the question open


@contextmanager
def answering(answers: Answers) -> Iterator[None]:
    token = _given.set(list(answers))
    try:
        yield
    finally:
        _given.reset(token)


def choose(question: str, options: Mapping[str, T], *, leading: bool = False) -> T:
    """One of the options, by its label."""
    return options[_answer(Doubt(question, list(options), free=False, leading=leading))]


def ask(question: str, suggestions: Sequence[str] = ()) -> str:
    """A suggestion, or whatever the person types."""
    return _answer(Doubt(question, suggestions, free=True))


def confirm(question: str, label: str, beside: Sequence[Button] = ()) -> None:
    """Return once the person has agreed."""
    _answer(Doubt(question, [label], free=False, beside=beside))


def given() -> Answers:
    """The answers that no question has taken yet, oldest first."""
    return tuple(_given.get([]))


def _answer(doubt: Doubt) -> str:
    given = _given.get([])
    for n, (question, answer) in enumerate(given):
        fits = answer in doubt.options or (doubt.free and question is not None)
        if fits and question in (str(doubt), None):
            del given[n]
            return answer
    raise doubt
