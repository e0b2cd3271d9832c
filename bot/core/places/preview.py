"""Shows what was understood of a list before it is imported, and takes corrections."""

from collections.abc import Collection, Sequence
from itertools import groupby, takewhile
from typing import NoReturn

from bot.core.lists.details import read_details
from bot.core.lists.entries import Entry, Listing, Meal
from bot.core.lists.guesses import Guess
from bot.core.places.additions import Plan
from bot.core.places.figures import price_name, walk_name
from bot.core.saying.doubts import Doubt
from bot.core.saying.language import _, ngettext
from bot.core.saying.wording import commas, day_name, dots, lines, section, shorten, some
from bot.core.state.records import Value

SHOWN = 4  # rows
MOST_BUTTONS = 6  # corrections in the preview; past this, topics get menus
MOST_INLINE = 2  # corrections of a topic that never gets one
MENU = 12  # corrections on a page


def confirmation() -> str:
    return _("Import")


def answers_to(guesses: Collection[Guess]) -> set[str]:
    """Every label that a preview or its menus could show."""
    labels = {label for g in guesses for label in (g.taken, *g.others, _menu(_topic(g)))}
    return labels | {confirmation(), _("More…"), _("Back to the list")}


def is_needed(listing: Listing, plan: Plan, guesses: Collection[Guess]) -> bool:
    lost = (
        listing.left_out
        or listing.unused_columns
        or plan.skipped
        or plan.partly
        or plan.overwritten
    )
    return bool(lost) or not all(guess.sure for guess in guesses)


def show(
    listing: Listing, plan: Plan, guesses: Collection[Guess], answers: Sequence[str]
) -> NoReturn:
    raters = [] if listing.own_ids else list(dict.fromkeys(m.person for m in listing.meals))
    rows = _meal_rows(listing) if listing.meals else _place_rows(plan.entries)
    understood = lines(
        section(_("Raters"), [shorten(name, 20) for name in raters if name]),
        *_readings(guesses, answers),
        plan.losses(listing),
    )
    title = _("Nothing is imported yet. I read {counts}:", counts=_counts(listing, plan))
    _ask("\n\n".join(filter(None, [lines(title, *rows), understood])), guesses, answers, ready=True)


def show_failure(cause: str, guesses: Collection[Guess], answers: Sequence[str]) -> NoReturn:
    """Another reading may do better."""
    _ask(lines(cause, *_readings(guesses, answers)), guesses, answers, ready=False)


def _ask(text: str, guesses: Collection[Guess], answers: Sequence[str], *, ready: bool) -> NoReturn:
    topics: dict[str, list[str]] = {}
    for guess in sorted(guesses, key=lambda guess: guess.sure):
        topics.setdefault(_topic(guess), []).extend(guess.others)
    few = sum(map(len, topics.values())) <= MOST_BUTTONS
    page = len(list(takewhile(_("More…").__eq__, reversed(answers))))
    buttons = [confirmation()] if ready else []
    for topic, others in topics.items():
        if _menu(topic) in answers[-page - 1 :][:1]:
            _ask_which(topic, others[page * MENU :])
        buttons += others if few or len(others) <= MOST_INLINE else [_menu(topic)]
    raise Doubt(text, buttons, free=False, leading=ready)


def _ask_which(topic: str, others: Sequence[str]) -> NoReturn:
    more = [_("More…")] if others[MENU:] else []
    question = _("{topic}: what should I change?", topic=topic)
    raise Doubt(question, [*others[:MENU], *more, _("Back to the list")], free=False)


def _topic(guess: Guess) -> str:
    return _("Other changes") if guess.sure else guess.topic


def _menu(topic: str) -> str:
    return _("{topic}…", topic=topic)


def _readings(guesses: Collection[Guess], answers: Sequence[str]) -> list[str]:
    """What became of each column shows in the rows, the raters and the columns not used."""
    told = (g for g in guesses if not g.sure or g.taken in answers or g.topic == _("Scale"))
    return [
        _("{topic}: {reading}", topic=guess.topic, reading=guess.taken)
        for guess in told
        if guess.topic != _("Columns")
    ]


def _counts(listing: Listing, plan: Plan) -> str:
    places = len(plan.entries) or len({m.item for m in listing.meals if m.kind != "highball"})
    visits = len({(meal.day, meal.item) for meal in listing.meals if meal.kind == "lunch"})
    ratings = sum(meal.value is not None for meal in listing.meals)
    counts = {
        ngettext("{n} place", "{n} places", places): places,
        ngettext("{n} visit", "{n} visits", visits): visits,
        ngettext("{n} rating", "{n} ratings", ratings): ratings,
    }
    return commas(text for text, n in counts.items() if n)


def _place_rows(entries: Sequence[Entry]) -> list[str]:
    """Names that a wrong encoding would garble are shown before others."""
    shown = set(sorted(entries, key=lambda entry: entry.name.isascii())[:SHOWN])
    rows = [_place_row(entry) for entry in entries if entry in shown]
    return _bulleted(rows, len(entries))


def _place_row(entry: Entry) -> str:
    closed = entry.closed and _("closed {days}", days=shorten(entry.closed, 20))
    details = read_details(entry.details)[0]
    parts = (
        walk_name(details.walk),
        price_name(details.price),
        shorten(entry.tags, 30),
        closed,
        shorten(details.hours or "", 30),
        shorten(entry.note, 30),
        "📍" * bool(entry.position) + "🔗" * bool(entry.link),
    )
    return " ".join(dots(shorten(entry.name), *parts).split())


def _meal_rows(listing: Listing) -> list[str]:
    groups = [list(meals) for _row, meals in groupby(listing.meals, lambda m: (m.day, m.item))]
    shown = sorted(groups, key=lambda meals: meals[0].item.isascii())[:SHOWN]
    return _bulleted([_meal_row(meals, listing) for meals in shown], len(groups))


def _meal_row(meals: Sequence[Meal], listing: Listing) -> str:
    ratings = [
        f"{'' if listing.own_ids else shorten(meal.person, 10)} {_rating(meal.value)}".strip()
        for meal in meals
        if meal.value is not None
    ]
    day = "" if listing.undated else day_name(meals[0].day, year=True)
    return dots(day, shorten(meals[0].item, 30), some(ratings, 3))


def _rating(value: Value) -> str:
    return ("👍" if value else "👎") if isinstance(value, bool) else f"{value:g}/100"


def _bulleted(rows: Sequence[str], total: int) -> list[str]:
    rest = [_("and {rest:,} more", rest=total - len(rows))] if total > len(rows) else []
    return [f"• {row}" for row in rows] + rest
