"""Why a mix is worth a glass."""

from enum import StrEnum


class MixReason(StrEnum):
    """Its name is for programs, and it prints as a sentence."""

    HOUSE = "The house mix, to start with."
    FIRST = "A first try."
    COMPARE = "A repeat: another rating will show how it compares with the best."
    SETTLED = "A repeat: it is the best so far, and no other mix promises much more."
    CONFIRM = "A repeat: it looks the best so far, and another rating will check that."
    PROMISING = "Not tasted yet, but the ratings so far point here."
    NEARBY = "Close to the best so far, with a small change."
    EXPLORING = "Exploring: a mix that nobody has rated yet."
