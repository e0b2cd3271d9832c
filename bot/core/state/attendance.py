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
    for id, person in chat.setup.people.items():
        if day in person.going or not all(mark.suits for mark in person.marks.values()):
            settled.add(id)
    people = _rated_lately(chat, day) | settled
    return {person for person in people - chat.roster.departed if is_in(rules.get(person, ()), day)}


def going(chat: Chat, day: date) -> dict[str, int]:
    """Whose names are on the day's card, with when each was put there, the earliest first."""
    rules, gone = chat.setup.rules, chat.roster.departed
    times = {id: p.going[day] for id, p in chat.setup.people.items() if day in p.going}
    still = (id for id in times if id not in gone and is_in(rules.get(id, ()), day))
    return {id: times[id] for id in sorted(still, key=times.__getitem__)}


def said(rules: Sequence[Ruled], day: date) -> bool | None:
    """Their latest `in` or `out` for that day, if there is one."""
    words = (
        r.kind == "in" for r in reversed(rules) if r.kind in ("in", "out") and r.when.covers(day)
    )
    return next(words, None)


def is_in(rules: Sequence[Ruled], day: date) -> bool:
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
