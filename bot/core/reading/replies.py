"""Reads a reply to a card: a thumb or a score, remarks, options to offer, or mere talk."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core.reading.clauses import Clause, joined, read_clauses
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.reading.outcomes import Options, Unread
from bot.core.reading.patterns import Phrases
from bot.core.reading.remarks import Remarks, read_remarks
from bot.core.reading.scores import Score, read_score
from bot.core.reading.sentences import UNKNOWN, as_names
from bot.core.reading.verdicts import read_verdict
from bot.core.state.records import Value

Rating = Value | Options[Score] | Unread | None

LONGEST = 600  # bytes of a reply that are read, so 200 characters of Japanese
PRAISE = 80  # from this score up, a lone "sweet" is no complaint
# The rules of `replies.toml` and its neighbours that a reply is made of.
_KINDS = (
    "measure", "thumb", "score", "so_so", "verdict", "approval",
    "question", "elsewhere", "plan", "thanks", "irony", "food", "judgement", "contrast", "link",
    "past", "filler", "glue", "negation", "own_place:food", "place",
)  # fmt: skip
_OF_A_MEAL = ("meal_verdict:verdict", "walk_stated:cost", "price_stated:cost", *_KINDS)
_OF_A_DRINK = ("remark", "drink_verdict:verdict", "subject", *_KINDS, "quantity")
_REACTIONS = {True: Words("reaction.up"), False: Words("reaction.down")}
# Links, mentions and coordinates.
_UNSPOKEN = re.compile(r"https?://\S+|(?<!\w)@\w+|-?\d+\.\d{3,}[,、 ]+-?\d+\.\d{3,}")
_TONE = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]|:skin-tone-[0-9]:")
_TILDE = re.compile(r"(?<![0-9０-９])[~〜～](?=\s*[0-9０-９])")  # "about", and no minus
_RUN = re.compile(r"((\D)\2{10})\2+")  # of more stars or letters than can mean anything
_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


class Reply(NamedTuple):
    rating: Rating = None
    remarks: Remarks = Remarks()
    unknown: str = ""  # its words that are about something else, or that we don't know
    has_mark: bool = False  # a number, stars or a thumb

    @property
    def is_for_us(self) -> bool:
        """It is a mark or a remark and nothing else, so a question about it is expected."""
        return not self.unknown and (self.has_mark or bool(self.remarks.clear))


def read_meal_reply(text: str, **places: Phrases) -> Reply:
    """`own_place` is the card's, and `place` any other."""
    clauses = _clauses(text, _OF_A_MEAL, places)
    return _reply(clauses, _rating(clauses, of_a_drink=False), Remarks())


def read_drink_reply(text: str, ingredients: Mapping[str, str]) -> Reply:
    """`ingredients` has their names, by each spelling."""
    spelt = as_names({_HYPHEN.sub(" ", typed): name for typed, name in ingredients.items()})
    clauses = _clauses(text, _OF_A_DRINK, {"ingredient": spelt})
    rating = _rating(clauses, of_a_drink=True)
    by_score = isinstance(rating, float) and rating >= PRAISE
    approves = rating is not False and joined(clauses).has("approval")
    praised = rating is True or by_score or approves
    return _reply(clauses, rating, read_remarks(clauses, praised=praised))


def read_bare_rating(text: str) -> Rating:
    """A rating and no other word, as a command or a sheet gives it."""
    if (up := read_reaction(text)) is not None:
        return up
    clauses = _clauses(text, ("bare_thumb:thumb", "thumb", "score"), {})
    return read_score(clauses) if len(joined(clauses).phrases) == 1 else None


def read_reaction(emoji: str) -> bool | None:
    return next((up for up, known in _REACTIONS.items() if bare_emoji(emoji) in known), None)


def bare_emoji(text: str) -> str:
    return _TONE.sub("", plain(text))


def _clauses(text: str, kinds: Sequence[str], lists: Mapping[str, Phrases]) -> list[Clause]:
    text = text[:LONGEST].encode(errors="replace")[:LONGEST].decode(errors="ignore")
    text = _TONE.sub("", _UNSPOKEN.sub(" ", text))
    text = _RUN.sub(r"\1", text)
    text = _HYPHEN.sub(" ", _TILDE.sub(" ", text))
    return read_clauses(text, kinds, **lists)


def _rating(clauses: Sequence[Clause], *, of_a_drink: bool) -> Rating:
    score = read_score(clauses)
    if score is None and not joined(clauses).has("thumb"):
        return read_verdict(clauses, of_a_drink=of_a_drink)
    return score


def _reply(clauses: Sequence[Clause], rating: Rating, remarks: Remarks) -> Reply:
    whole = joined(clauses)
    unknown = whole.of(UNKNOWN, "plan", "measure", "cost", "elsewhere")
    return Reply(
        rating, remarks, " ".join(each.text for each in unknown), whole.has("score", "thumb")
    )
