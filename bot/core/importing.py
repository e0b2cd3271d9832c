"""`/lunch add` and files: a list of places, or a team's past."""

from bot.core.doubts import ask, choose
from bot.core.language import _
from bot.core.lunch import additions, places
from bot.core.parsing.entries import Listing
from bot.core.parsing.files import read_file
from bot.core.parsing.lists import read_list
from bot.core.past import add_past
from bot.core.turn import Turn
from bot.core.wording import shorten, some


def add(turn: Turn, text: str) -> None:
    _take(turn, read_list(text or ask(places.ask()), turn.day))


def add_file(turn: Turn, data: bytes) -> None:
    _take(turn, read_file(data, turn.day))


def offer_to_add(turn: Turn, text: str) -> None:
    """For what may be an answer to "Where do you like to eat?", or mere talk."""
    listing = read_list(text, turn.day)
    found = some([shorten(entry.name or entry.link) for entry in listing.entries])
    choose(_("Add these as places? {names}", names=found), {_("Add"): True})
    _take(turn, listing)


def _take(turn: Turn, listing: Listing) -> None:
    if listing.meals:
        add_past(turn, listing)
    else:
        additions.add_all(turn, listing)
