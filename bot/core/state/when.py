"""Some days: those between two dates, and of those perhaps only the ones that come round."""

from calendar import monthrange
from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

Weekday = Annotated[int, Meta(ge=0, le=6)]  # Monday is 0
Weekdays = tuple[Weekday, ...]
MonthDay = tuple[Annotated[int, Meta(ge=1, le=12)], Annotated[int, Meta(ge=1, le=31)]]
EVERY_DAY: Weekdays = tuple(range(7))
LAST = -1  # among a month's Fridays, say
LEAP_YEAR = 2000  # in which every MonthDay has a date


class Monthly(Struct, frozen=True, order=True, array_like=True):
    """Such as the second Wednesday of each month."""

    weekday: Weekday
    nth: Annotated[int, Meta(ge=LAST, le=5)]

    def covers(self, day: date) -> bool:
        if day.weekday() != self.weekday:
            return False
        if self.nth == LAST:
            return day.day + 7 > monthrange(day.year, day.month)[1]
        return (day.day + 6) // 7 == self.nth


class Yearly(Struct, frozen=True, order=True, array_like=True):
    """The same dates in each year, which may run over its end."""

    first: MonthDay
    last: MonthDay

    def covers(self, day: date) -> bool:
        begun, not_over = self.first <= (day.month, day.day), (day.month, day.day) <= self.last
        return (begun and not_over) if self.first <= self.last else (begun or not_over)


class When(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    days: Weekdays = ()
    holidays: bool = False
    first: date = date.min
    last: date = date.max
    monthly: tuple[Monthly, ...] = ()
    yearly: tuple[Yearly, ...] = ()

    @property
    def recurs(self) -> bool:
        return bool(self.days or self.holidays or self.monthly or self.yearly)

    @property
    def weekly(self) -> bool:
        """Whether it is some weekdays, and no more."""
        return bool(self.days) and self == When(self.days)

    @property
    def dated(self) -> bool:
        return (self.first, self.last) != (date.min, date.max)

    def covers(self, day: date, *, holiday: bool = False) -> bool:
        return self.first <= day <= self.last and (
            not self.recurs
            or day.weekday() in self.days
            or (self.holidays and holiday)
            or any(each.covers(day) for each in self.monthly + self.yearly)
        )


ALWAYS = When()


def only(day: date) -> When:
    return When(first=day, last=day)
