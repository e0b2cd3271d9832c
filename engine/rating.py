"""One person's opinion of one meal or one drink."""

from dataclasses import dataclass

import numpy as np

THUMB_BAR = 60.0  # the score above which a typical person gives a thumb up


@dataclass(frozen=True, slots=True)
class Rating:
    """Either a thumb (True is up) or a score from 0 to 100."""

    rater: str
    thumb: bool | None = None
    score: float | None = None

    def __post_init__(self) -> None:
        if (self.thumb is None) == (self.score is None):
            raise ValueError("a rating is either a thumb or a score")
        if self.thumb is not None and not isinstance(self.thumb, bool | np.bool_):
            raise ValueError(f"a thumb is True or False; for points, pass score={self.thumb!r}")
        if isinstance(self.score, bool | np.bool_):
            raise ValueError(f"a score is a number; for a thumb, pass thumb={self.score}")
        if self.score is not None and not 0 <= self.score <= 100:
            raise ValueError(f"a score runs from 0 to 100, not {self.score}")

    @property
    def points(self) -> float:
        """For models that read only scores: a thumb is worth 80 or 35."""
        if self.score is not None:
            return self.score
        return 80.0 if self.thumb else 35.0

    @property
    def liked(self) -> bool:
        """For models that read only thumbs: a score of 60 or more is a thumb up."""
        return self.points >= THUMB_BAR
