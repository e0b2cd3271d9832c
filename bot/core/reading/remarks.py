"""Reads what people want of the next glass: `too sweet`, `more lemon`.

Of the table `remark`, a `wish` or a `complaint` has slots that say which way to go. A
`description`, such as a lone `sweet`, is a complaint unless the reply praises the drink.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.core.reading.clauses import Clause, joined
from bot.core.reading.sentences import UNKNOWN, Match

OPPOSITE = "un_"  # `weak` is the entry `un_strong`
FEW_LETTERS = 4
_SLOTS = {"more": +1, "less": -1}
_ASTRAY = ("elsewhere", "question")
_BESIDE_A_WISH = ("remark", "filler", "thanks", "score", "thumb")
_BESIDE_OTHERS = (*_BESIDE_A_WISH, "glue", "past", "food", "judgement", "so_so", "verdict")


class Remark(NamedTuple):
    taste: str  # such as "sweet"; or else empty
    ingredient: str  # by the recipe's name for it; or else empty
    direction: int  # +1 for more of it, -1 for less

    def reversed(self) -> "Remark":
        return self._replace(direction=-self.direction)


class Remarks(NamedTuple):
    clear: tuple[Remark, ...] = ()
    possible: tuple[Remark, ...] = ()  # what the other clauses may mean


def read_remarks(clauses: Sequence[Clause], *, praised: bool) -> Remarks:
    reply = joined(clauses)
    clear, possible = list[Remark](), list[Remark]()
    for clause in clauses:
        for phrase in clause.of("remark"):
            if phrase.value == "description" and praised:
                continue
            if _is_clear(phrase, clause, clauses):
                clear += _meant(phrase)
            elif _comes_close(phrase, clause, reply):
                possible += _both_ways(_meant(phrase))
        if _names_an_amount(clause, reply):
            possible += _both_ways([_remark(phrase, +1) for phrase in clause.of("subject")])
    at_odds = [remark for remark in clear if remark.reversed() in clear]
    settled = dict.fromkeys(remark for remark in clear if remark not in at_odds)
    unsettled = (r for r in at_odds + possible if r not in settled and r.reversed() not in settled)
    return Remarks(tuple(settled), tuple(dict.fromkeys(unsettled)))


def _meant(phrase: Match) -> list[Remark]:
    return [_remark(slot, _SLOTS[slot.name]) for slot in phrase.parts if slot.name in _SLOTS]


def _remark(slot: Match, direction: int) -> Remark:
    """A slot is a taste's entry, or holds one or an ingredient."""
    if ingredient := slot.get("ingredient"):
        return Remark("", ingredient.value, direction)
    taste: str = (slot.get("taste") or slot).value
    sign = -1 if taste.startswith(OPPOSITE) else +1
    return Remark(taste.removeprefix(OPPOSITE), "", sign * direction)


def _both_ways(remarks: Sequence[Remark]) -> list[Remark]:
    return [way for remark in remarks for way in (remark, remark.reversed())]


def _is_clear(phrase: Match, clause: Clause, clauses: Sequence[Clause]) -> bool:
    reply = joined(clauses)
    if clause.has(UNKNOWN, "negation", "plan", "question") or reply.has("elsewhere", "irony"):
        return False
    if phrase.value == "description" and not reply.is_whole:  # the rest may be praise
        return False
    if any(other.has("quantity") and not other.has("remark") for other in clauses):
        return False  # it may be corrected, as in `more lemon, I mean less`
    if clause.asks and phrase.value != "wish":
        return False
    part = _part_with(phrase, clause)
    praises = any(verdict.value.endswith("up") for verdict in part.of("verdict"))
    if phrase.value == "wish" or praises:  # `it was sweeter` and `more lemon is awful` are no wish
        return part.has_only(*_BESIDE_A_WISH)
    return part.has_only(*_BESIDE_OTHERS)


def _part_with(phrase: Match, clause: Clause) -> Clause:
    """Its part of the clause, between any `and` or `but`."""
    runs = groupby(clause.phrases, lambda each: each.name in ("link", "contrast"))
    return Clause(next(part for _is_link, run in runs if phrase in (part := tuple(run))))


def _comes_close(phrase: Match, clause: Clause, reply: Clause) -> bool:
    if clause.asks or clause.has("plan", *_ASTRAY) or reply.has("irony"):
        return False
    if phrase.value == "description":
        return clause.has("quantity") or clause.letters(UNKNOWN) <= FEW_LETTERS
    return clause.letters(UNKNOWN) < len(phrase.text.encode())


def _names_an_amount(clause: Clause, reply: Clause) -> bool:
    """It has no remark that we know, but may be one: `cola was a whole lot too much`."""
    is_other_talk = clause.asks or clause.has("remark", "plan") or reply.has(*_ASTRAY)
    return clause.has("quantity") and not is_other_talk
