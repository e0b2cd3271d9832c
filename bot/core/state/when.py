"""Some days: those between two dates, and of those perhaps only weekdays or holidays."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

Weekdays = tuple[Annotated[int, Meta(ge=0, le=6)], ...]  # Monday is 0


class When(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    days: Weekdays = ()
    holidays: bool = False
    first: date = date.min
    last: date = date.max

    @property
    def recurs(self) -> bool:
        return bool(self.days or self.holidays)

    @property
    def dated(self) -> bool:
        return (self.first, self.last) != (date.min, date.max)

    def covers(self, day: date, *, holiday: bool = False) -> bool:
        chosen = not self.recurs or day.weekday() in self.days or (self.holidays and holiday)
        return chosen and self.first <= day <= self.last


ALWAYS = When()


def only(day: date) -> When:
    return When(first=day, last=day)
