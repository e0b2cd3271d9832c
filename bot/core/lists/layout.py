"""Decides what each column of a table is used for."""

from collections.abc import Iterable, Sequence
from datetime import date

from bot.core.lists import scores
from bot.core.lists.cells import restored
from bot.core.lists.columns import Column
from bot.core.lists.dates import is_date
from bot.core.lists.details import is_readable
from bot.core.lists.guesses import either, guess
from bot.core.lists.headings import Role, heading, rank, role_of
from bot.core.lists.osm import DIET_KEYS
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Refusal

YES, NO = Words("list_yes"), Words("list_no")
TICK, CROSS = Words("list_tick"), Words("list_cross")
OF_A_PLACE = (Role.LINK, Role.TAGS, Role.CLOSED, Role.NOTE, Role.FLAG, Role.DIET)  # not of a lunch
_NAME_OR_PERSON = Words("list_name_or_person")
_FIGURES = {"walk": N_("{column}: walks"), "price": N_("{column}: prices")}
_LEFTMOST = 5  # columns among which dates with no known heading are looked for


class Layout:
    """Each column's role. One that is not used has `Role.OTHER`."""

    def __init__(self, columns: Sequence[Column], today: date) -> None:
        self._columns = columns
        self._rating = {c for c in columns if _may_hold_ratings(c)}
        unrated = [column for column in columns if column not in self._rating]
        dates = _dates(unrated, today) if columns[1:] else None
        self.name = _names([column for column in columns if column is not dates])
        self._roles = {self.name: Role.NAME}
        self.date = dates if dates and self._is_a_past() else None
        self._only_places = bool(dates) and not self.date
        if dates:
            self._roles[dates] = Role.DATE if self.date else Role.OTHER
        self._assign(column for column in columns if column not in self._roles)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, role in self._roles.items() if role in roles]

    def row(self, n: int) -> list[str]:
        return [column.cells[n] for column in self._columns]

    def _headed(self, *roles: Role) -> list[Column]:
        return [c for c in self._columns if c.role in roles and c is not self.name]

    def _is_a_past(self) -> bool:
        """A list of places may have dates too: those on which they were saved."""
        listed = bool(self._headed(Role.LINK, Role.CLOSED, Role.ADDRESS))
        rated = bool(self._headed(Role.SCORE, Role.THUMB) or (self._rating and not listed))
        repeats = len(set(self.name.cells)) < len(self.name.cells)
        likely = rated or repeats or not listed
        return either(_("Rows"), _("Past lunches"), _("Only places"), likely=likely, sure=rated)

    def _assign(self, columns: Iterable[Column]) -> None:
        by_heading = {column: self._by_heading(column) for column in columns}
        self._roles |= {column: role for column, role in by_heading.items() if role}
        unknown = [column for column, role in by_heading.items() if not role]
        raters = self._likely_raters(unknown)
        for column in unknown:
            self._roles[column] = self._by_cells(column, is_rater=column in raters)

    def _by_heading(self, column: Column) -> Role | None:
        """None if the heading does not settle it."""
        role, rated = column.role, self._headed(Role.SCORE, Role.THUMB)
        if self._only_places and role in (Role.SCORE, Role.THUMB, Role.PERSON):
            return Role.OTHER
        if role is Role.NAME and (rated or self.date) and _may_be_people(column):
            return None if self._headed(Role.PERSON) else Role.PERSON
        if role is Role.PERSON and (rated or self.date):
            return role if column is _likeliest(self._headed(role)) else Role.OTHER
        if role is Role.SCORE and self._headed(role)[1:]:
            return None
        if role in (Role.SCORE, Role.THUMB) and not self.date:
            return _choose(column, [role, Role.OTHER], sure=bool(self._headed(Role.PERSON)))
        if role is Role.DETAIL and (self.date or not _holds_its_detail(column)):
            role = Role.OTHER
        if role is Role.DETAIL and column.detail in _FIGURES and not role_of(column.heading):
            return _choose(column, [role, Role.OTHER])
        if role is Role.DIET and column.heading not in DIET_KEYS:
            return Role.OTHER
        if role in (None, Role.OTHER) and column.holds_links:
            role = Role.LINK
        if role in OF_A_PLACE and self.date:
            return Role.OTHER
        return None if role in (Role.NAME, Role.DATE, Role.PERSON, Role.OTHER) else role

    def _likely_raters(self, unknown: Sequence[Column]) -> list[Column]:
        """In a plain list of places, a column of numbers is seldom a person's."""
        listed = not self.date and self._headed(*OF_A_PLACE, Role.ADDRESS)
        anonymous = not self.having(Role.PERSON)
        if self._only_places or self.having(Role.SCORE) or (listed and anonymous):
            return []
        named = [column for column in unknown if column.role is Role.SCORE]
        rating = [c for c in named or unknown if c.heading and c in self._rating]
        raters = scores.on_one_scale(rating)
        return raters if anonymous else raters[:1]

    def _by_cells(self, column: Column, *, is_rater: bool) -> Role:
        rater = Role.SCORE if self.having(Role.PERSON) else Role.RATER
        if column.heading and not self.date:
            if _holds_only(column, YES, NO):
                return _choose(column, [Role.FLAG, Role.OTHER], sure=not self._rating)
            if _holds_only(column, YES, NO, TICK, CROSS) and column.role is None:
                return _choose(column, [Role.FLAG, rater, Role.OTHER])
        if is_rater:
            return _choose(column, [rater, Role.OTHER])
        if column in self._rating or (column.role and column.is_mostly(scores.is_rating)):
            return _choose(column, [Role.OTHER, rater])
        if not column.holds_words:
            return Role.OTHER
        uses = [] if self.date else [Role.TAGS, Role.CLOSED, Role.NOTE]
        if self.having(Role.SCORE) and not self.having(Role.PERSON):
            uses.append(Role.PERSON)
        return _choose(column, [Role.OTHER, *uses])


def _choose(column: Column, roles: Sequence[Role], *, sure: bool = False) -> Role:
    labels = {
        Role.OTHER: _("Skip {column}", column=column.label),
        Role.RATER: _("{column} is a rater", column=column.label),
        Role.SCORE: _("{column}: scores", column=column.label),
        Role.THUMB: _("{column}: scores", column=column.label),
        Role.PERSON: _("{column}: raters", column=column.label),
        Role.FLAG: _("{column} is a tag", column=column.label),
        Role.TAGS: _("{column}: tags", column=column.label),
        Role.CLOSED: _("{column}: closed days", column=column.label),
        Role.DETAIL: _(_FIGURES.get(column.detail, _FIGURES["price"]), column=column.label),
        Role.NOTE: _("{column}: notes", column=column.label),
    }
    return guess(_("Columns"), {labels[role]: role for role in roles}, sure=sure)


def _may_hold_ratings(column: Column) -> bool:
    return column.role in (None, Role.SCORE) and column.share(scores.is_rating) >= 0.5


def _holds_its_detail(column: Column) -> bool:
    cells = (column.with_unit(restored(cell)) for cell in column.sample)
    return any(is_readable(column.detail, cell) for cell in cells)


def _likeliest(columns: Iterable[Column]) -> Column | None:
    return min(columns, key=lambda column: rank(column.heading), default=None)


def _dates(columns: Sequence[Column], today: date) -> Column | None:
    def is_day(cell: str) -> bool:
        return is_date(cell, today)

    headed = (c for c in columns if c.role is Role.DATE and any(map(is_day, c.sample)))
    unheaded = (c for c in columns[:_LEFTMOST] if not c.role)
    return _likeliest(headed) or next((c for c in unheaded if c.is_mostly(is_day)), None)


def _names(columns: Sequence[Column]) -> Column:
    headed = _likeliest(column for column in columns if column.role is Role.NAME)
    free = [c for c in columns if c.role is None and c.holds_words]
    if not (candidates := [headed, *free] if headed else free or _only(columns)):
        raise no_names()
    sure = bool(headed) or not (candidates[1:] or candidates[0].heading)
    candidates += [c for c in columns if c.role in (Role.NAME, Role.PERSON)]
    readings = {_("From “{column}”", column=column.label): column for column in candidates}
    return guess(_("Names"), readings, sure=sure)


def _only(columns: Sequence[Column]) -> list[Column]:
    """A single column with no heading holds the names, whatever they look like."""
    return [column for column in columns if not column.heading and not columns[1:]]


def _may_be_people(column: Column) -> bool:
    return heading(column.heading) in map(heading, _NAME_OR_PERSON)


def _holds_only(column: Column, *kinds: Words) -> bool:
    def fits(cell: str) -> bool:
        return any(plain(cell) in words for words in kinds)

    return bool(column.sample) and all(map(fits, column.sample))


def no_names() -> Refusal:
    return Refusal(
        _(
            "That looks like a table, but I can't tell which column holds the names. "
            "Head its columns name, link, tags and closed, and try again."
        )
    )
