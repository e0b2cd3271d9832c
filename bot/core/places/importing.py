"""`/lunch add` and files: a list of places, or a team's past."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from bot.core.conversation.turn import Turn
from bot.core.lists.entries import Entry, Listing
from bot.core.lists.files import read_file
from bot.core.lists.guesses import Guess, guessing
from bot.core.lists.text import read_list
from bot.core.places import additions, editing, past, preview
from bot.core.reading.locales import Words
from bot.core.reading.names import plain
from bot.core.saying.doubts import Doubt, ask, choose, given
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.screens import in_rows
from bot.core.saying.wording import shorten, some
from bot.core.state.details import Position


def add(turn: Turn, text: str) -> None:
    if plain(text[:30]) in Words("all_of_them"):
        cause = _("To add all that the map found, tap Add all under its list.")
        raise Refusal(cause, in_rows(editing.find_nearby(turn), 1))
    _import(turn, partial(read_list, text or ask(editing.ask()), turn.day))


def add_file(turn: Turn, data: bytes) -> None:
    _import(turn, partial(read_file, data, turn.day))


def add_one(turn: Turn, name: str, link: str, position: Position | None) -> None:
    """If it has no name, the person is asked for one."""
    entry = Entry(name, link, details=(("position", str(position)),) if position else ())
    _import(turn, lambda: Listing([entry]))


def offer_to_add(turn: Turn, text: str) -> None:
    """For what may be an answer to "Where do you like to eat?", or mere talk."""
    _import(turn, partial(read_list, text, turn.day), unasked=True)


def _import(turn: Turn, read: Callable[[], Listing], *, unasked: bool = False) -> None:
    answers = [answer for _question, answer in given()]
    with guessing(answers) as guesses:
        try:
            listing = past.without_unknown_drinks(turn, read())
            plan = additions.make_plan(turn, listing)
        except Refusal as refusal:
            if not isinstance(refusal, Doubt) and _may_be_misread(guesses, answers):
                preview.show_failure(str(refusal), guesses, answers)
            raise
    _check_answers(guesses)
    if preview.confirmation() not in answers:
        if preview.is_needed(listing, plan, guesses) or preview.answers_to(guesses) & {*answers}:
            preview.show(listing, plan, guesses, answers)
        if unasked:
            found = some([shorten(entry.name) for entry in plan.entries])
            choose(_("Add these as places? {names}", names=found), {_("Add"): True})
    if listing.meals:
        past.add_past(turn, listing, plan)
    else:
        additions.add_all(turn, listing, plan)


def _may_be_misread(guesses: Collection[Guess], answers: Sequence[str]) -> bool:
    return any(guess.others and (guess.taken in answers or not guess.sure) for guess in guesses)


def _check_answers(guesses: Collection[Guess]) -> None:
    """One that was given in advance, on the command line, may be misspelt."""
    offered = preview.answers_to(guesses)
    for question, answer in given():
        if question is None and answer not in offered:
            raise Refusal(_("“{answer}” is no answer that I offer here.", answer=shorten(answer)))
