"""The rules that cap how far a lunch may be, and what it may cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, get_args

from bot.core.places.figures import money, walk_to
from bot.core.saying.language import _
from bot.core.state.details import Position
from bot.core.state.records import CapKind, Place, Ruled, Why

KINDS: tuple[CapKind, ...] = get_args(CapKind)


def figure(kind: CapKind, place: Place, office: Position | None) -> float | None:
    """What a cap of this kind looks at. Signs such as $$ can't be compared with money."""
    if kind == "within":
        return walk_to(place, office)
    if (price := place.details.price) is None or bool(price.signs) != (kind == "signs"):
        return None
    return len(price.signs) or price.usual


@dataclass(frozen=True)
class Caps:
    most: dict[CapKind, float]
    office: Position | None

    @classmethod
    def of(cls, rules: Iterable[Ruled], office: Position | None) -> Self:
        """A rule for some dates replaces one for some weekdays, which replaces one for always."""
        ranked = sorted(
            rules, key=lambda rule: (rule.when.dated, rule.when.recurs and not rule.when.dated)
        )
        last = {kind: rule.most for rule in ranked for kind in KINDS if rule.kind == kind}
        return cls({kind: most for kind, most in last.items() if most is not None}, office)

    def breach(self, place: Place) -> Why | None:
        """A place whose figure is unknown passes."""
        for kind, most in self.most.items():
            if (figure(kind, place, self.office) or 0) > most:
                return "far" if kind == "within" else "dear"
        return None


def name(rule: Ruled) -> str:
    if rule.most is None:
        return _("Any walk") if rule.kind == "within" else _("Any price")
    if rule.kind == "within":
        return _("Within {minutes:g} min", minutes=rule.most)
    price = "$" * int(rule.most) if rule.kind == "signs" else money(rule.most)
    return _("Budget {price}", price=price)
