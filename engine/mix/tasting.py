"""One glass: what was poured, how it was rated, and what people would change."""

from collections import Counter
from dataclasses import dataclass
from numbers import Integral

from engine.rating import Rating


@dataclass(frozen=True, slots=True)
class Remark:
    """Somebody would like more (+1) or less (−1) of an ingredient, which is a column of the mix."""

    rater: str
    ingredient: int
    direction: int

    def __post_init__(self) -> None:
        if not _is_whole(self.ingredient) or self.ingredient < 0:
            raise ValueError(f"an ingredient is a column of the mix, not {self.ingredient!r}")
        if not _is_whole(self.direction) or self.direction not in (1, -1):
            raise ValueError(f"a direction is 1 for more or -1 for less, not {self.direction!r}")


@dataclass(frozen=True, slots=True)
class Tasting:
    """The amounts poured, and what people thought. Ratings and remarks each teach on their own."""

    mix: tuple[float, ...]
    ratings: tuple[Rating, ...]
    remarks: tuple[Remark, ...] = ()

    @property
    def points(self) -> float:
        """The mean rating of a rated tasting."""
        return sum(rating.points for rating in self.ratings) / len(self.ratings)

    @property
    def asks_for(self) -> dict[int, int]:
        """The direction that most remarks give each ingredient, unless they are evenly split."""
        votes: Counter[int] = Counter()
        for remark in dict.fromkeys(self.remarks):
            votes[remark.ingredient] += remark.direction
        return {k: 1 if net > 0 else -1 for k, net in votes.items() if net}


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
