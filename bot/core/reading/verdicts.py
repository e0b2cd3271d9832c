"""Reads a verdict in words, such as `loved it`, as a thumb.

The table `verdict` has words of taste, other sure words, vague ones that a dish or the past tense
makes sure, and unsure ones that never count alone.
An `approval`, such as `nice`, may only agree to the plan.
"""

from collections.abc import Sequence

from bot.core.reading.clauses import Clause, joined
from bot.core.reading.outcomes import Options
from bot.core.reading.scores import THUMBS, Score
from bot.core.reading.sentences import UNKNOWN, Match

_ASTRAY = ("elsewhere", "place", "question")  # it is about some other meal, or asks
_OBSCURING = (UNKNOWN, "negation", "plan", "measure", "score", *_ASTRAY)
_TASTES = ("taste_up", "taste_down")
_SURE = ("up", "down", *_TASTES)
_OF_THE_MEAL = ("food", "verdict", "judgement", "remark", "subject")


def read_verdict(clauses: Sequence[Clause], *, of_a_drink: bool) -> bool | Options[Score] | None:
    reply = joined(clauses)
    said = [clause for clause in clauses if _judges(clause)]
    if not (ways := {_is_up(phrase) for phrase in _verdicts(joined(said))}):
        return None
    is_sure = any(_is_clear(clause) and _is_sure(clause) for clause in said)
    all_clear = all(map(_is_clear, clauses))
    if reply.has("thanks") and not (is_sure or reply.has("verdict")):
        return None
    is_plain = all_clear and (of_a_drink or reply.has("verdict"))
    if len(ways) == 1 and (is_sure or is_plain) and not _is_qualified(clauses, up=True in ways):
        return ways.pop()
    if (all_clear and not reply.has("irony")) or _comes_close(joined(said), reply):
        return Options(tuple(THUMBS[up] for up in sorted(ways, reverse=True)))
    return None


def _verdicts(clause: Clause) -> list[Match]:
    return clause.of("verdict", "approval")


def _is_up(phrase: Match) -> bool:
    return phrase.name == "approval" or str(phrase.value).endswith("up")


def _judges(clause: Clause) -> bool:
    return bool(_verdicts(clause)) and not clause.asks and not clause.has(*_ASTRAY)


def _is_clear(clause: Clause) -> bool:
    return not clause.asks and not clause.has(*_OBSCURING)


def _has_sure_words(clause: Clause) -> bool:
    return any(phrase.value in _SURE for phrase in clause.of("verdict"))


def _is_sure(clause: Clause) -> bool:
    return _has_sure_words(clause) or clause.has("food", "past")


def _is_qualified(clauses: Sequence[Clause], *, up: bool) -> bool:
    """Something else in the reply may take the verdict back, or give it to something else."""
    reply = joined(clauses)
    if reply.has("so_so", "irony", *_ASTRAY):
        return True
    if {phrase.value for phrase in reply.of("verdict")} == {"unsure_down"}:
        return True
    if reply.has("contrast") and not _contrasts_with_a_wish(reply):
        return True
    unread = (clause for clause in clauses if not _is_clear(clause))
    details = _OF_THE_MEAL if _has_sure_words(reply) else ("verdict",)
    return not all(_adds_a_detail(clause, details, up=up) for clause in unread)


def _contrasts_with_a_wish(reply: Clause) -> bool:
    """`Good, but more lemon` is still good. `Good but too sweet` may not be."""
    return {remark.value for remark in reply.of("remark")} == {"wish"}


def _adds_a_detail(clause: Clause, details: Sequence[str], *, up: bool) -> bool:
    if clause.has("remark"):
        return True
    names_a_fault = up and clause.has("negation", "approval")
    return clause.has(*details) and not (clause.has("plan") or names_a_fault)


def _comes_close(said: Clause, reply: Clause) -> bool:
    """Among unknown words, it takes a dish or a word of taste to be worth a question."""
    if reply.has("irony", *_ASTRAY) or said.has("plan"):
        return False
    has_a_taste = any(phrase.value in _TASTES for phrase in said.of("verdict"))
    if has_a_taste or (_has_sure_words(said) and said.is_whole):
        return not reply.has("plan") and said.letters(UNKNOWN) <= 2 * said.letters("verdict")
    has_few_unknowns = said.letters(UNKNOWN) <= said.letters("verdict", "approval", "food")
    return reply.has("food", "remark") and said.has("verdict", "past") and has_few_unknowns
