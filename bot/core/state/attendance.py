"""Who is in on a given day."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.core.state.chat import Chat
from bot.core.state.records import Ruled

LATELY = timedelta(days=30)


def who_is_in(chat: Chat, day: date) -> set[str]:
    """Someone who has rules of their own is in unless they say otherwise, rating or no rating."""
    rules = chat.setup.rules
    settled = {
        person for person in rules if person and any(r.when.last >= day for r in rules[person])
    }
    people = _rated_lately(chat, day) | settled
    return {person for person in people - chat.departed if _is_in(rules.get(person, ()), day)}


def said(rules: Sequence[Ruled], day: date) -> bool | None:
    """Their latest `in` or `out` for that day, if there is one."""
    words = (
        r.kind == "in" for r in reversed(rules) if r.kind in ("in", "out") and r.when.covers(day)
    )
    return next(words, None)


def _is_in(rules: Sequence[Ruled], day: date) -> bool:
    if (answer := said(rules, day)) is not None:
        return answer
    return all(rule.when.covers(day) for rule in rules if rule.kind == "days")


def _rated_lately(chat: Chat, day: date) -> set[str]:
    people = {opinion.rater for opinion in chat.opinions() if day - opinion.day <= LATELY}
    for card in reversed(chat.lunches):
        if day - card.day > LATELY:
            break
        people.update(rating.rater for rating in card.ratings)
    return people
