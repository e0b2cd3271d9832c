"""What a list leaves open. A reader takes the likeliest reading and goes on; a preview shows it.

A correction is the label of another reading, so a list is read once however many there are.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Guess:
    topic: str
    taken: str
    others: tuple[str, ...]
    sure: bool  # it needs no preview, but can be corrected in one


_open: ContextVar[tuple[Sequence[str], dict[str, Guess]]] = ContextVar("guesses")


@contextmanager
def guessing(corrections: Sequence[str]) -> Iterator[Collection[Guess]]:
    """Collects the guesses that are made meanwhile. Of two corrections, the later holds."""
    made: dict[str, Guess] = {}
    token = _open.set((corrections, made))
    try:
        yield made.values()
    finally:
        _open.reset(token)


def guess(topic: str, readings: Mapping[str, T], *, sure: bool = False) -> T:
    """The first reading, unless the person chose another. No other guess may share a label."""
    corrections, made = _open.get(((), {}))
    chosen = (label for label in reversed(corrections) if label in readings)
    taken = next(chosen, next(iter(readings)))
    others = tuple(label for label in readings if label != taken)
    earlier = made.get(taken)  # a guess may be made again for each line
    made[taken] = Guess(topic, taken, others, sure and (earlier is None or earlier.sure))
    return readings[taken]


def either(topic: str, yes: str, no: str, *, likely: bool = True, sure: bool = False) -> bool:
    readings = {yes: True, no: False} if likely else {no: False, yes: True}
    return guess(topic, readings, sure=sure)
