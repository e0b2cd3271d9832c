"""Takes back a person's latest action, or the change that an Undo button stands for."""

from collections import Counter
from collections.abc import Callable

from bot.core import limits
from bot.core.chat import schedule, welcome
from bot.core.conversation.turn import Turn
from bot.core.highball import book, model
from bot.core.highball.naming import recipe_name
from bot.core.lunch import model as lunch_model
from bot.core.reading import names
from bot.core.rules import rules
from bot.core.saying.language import N_, _, switch
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import lines, shorten, some
from bot.core.state.chat import Chat
from bot.core.state.records import (
    PERSONAL,
    Changed,
    Deed,
    Defined,
    Drink,
    Rated,
    Retimed,
    Undone,
    Unrated,
)
from bot.core.state.setup import Setup

# What was undone. `names` are those that the change touched, of which `old` and `new` are two.
_UNDONE: dict[Deed, str] = {
    "add": N_("Undone: adding {names}."),
    "past": N_("Undone: importing past lunches."),
    "note": N_("Undone: changing the note on {names}."),
    "remove": N_("Undone: removing {names}."),
    "rename": N_("Undone: renaming {old} to {new}."),
    "merge": N_("Undone: merging {old} into {new}. Each has its own ratings again."),
    "closed": N_("Undone: changing when {names} is closed."),
    "tags": N_("Undone: changing the tags of {names}."),
    "rules": N_("Undone: changing which tags are needed or avoided."),
    "variety": N_("Undone: changing the variety."),
    "lunch_model": N_("Undone: changing the model."),
    "mix_model": N_("Undone: changing the model."),
    "schedule": N_("Undone: changing the schedule."),
    "holidays": N_("Undone: changing the holidays."),
    "pause": N_("Undone: pausing or resuming the posts."),
    "language": N_("Undone: changing the language."),
    "another": N_("Undone: asking for another pick."),
    "shut": N_("Undone: closing {names} for the day."),
    "ate": N_("Undone: lunch at {names}."),
    "nobody": N_("Undone: skipping {names}."),
    "ballot": N_("Undone: starting a vote."),
    "go": N_("Undone: ending the vote."),
    "opinion": N_("Undone: your opinion of {names}."),
    "me": N_("Undone: changing your own settings."),
    "vote": N_("Undone: your vote."),
    "skip": N_("Undone: asking for another mix."),
    "poured": N_("Undone: the glass that was poured."),
    "glass": N_("Undone: changing the size of the glass."),
    "remark": N_("Undone: the remark, and the mix that followed it."),
    "meaning": N_("Undone: what a taste means in this recipe."),
    "recipe": N_("Undone: changing the recipe."),
}
# What is in force afterwards.
_NOW: dict[Deed, Callable[[Turn], str]] = {
    "rules": rules.describe,
    "variety": rules.describe_variety,
    "lunch_model": lunch_model.describe,
    "mix_model": model.describe,
    "schedule": schedule.describe,
    "holidays": schedule.describe,
    "pause": schedule.describe,
    "language": welcome.describe_language,
    "recipe": book.describe,
}
REDRAWN = 5  # of the cards that it touched, the latest
_TIMING = ("schedule", "holidays", "pause")


def latest(turn: Turn) -> None:
    match turn.chat.deeds.get(turn.person):
        case [*_earlier, Changed() as change]:
            _undo(turn, change)
        case [*_earlier, Rated() as vote]:
            _unrate(turn, vote)
        case _:
            raise Refusal(_("You have done nothing here that I can undo."))


def press(turn: Turn, id: str) -> None:
    if id in turn.chat.undone:
        raise Refusal(_("Already undone."))
    change = turn.chat.changes[id]
    if change.deed in PERSONAL and change.person != turn.person:
        raise Refusal(_("Only the person who did that can undo it."))
    _undo(turn, change)


def _unrate(turn: Turn, vote: Rated) -> None:
    """The answer leaves out the value, as others may see it."""
    chat = turn.chat
    card = chat.cards[vote.card]
    turn.record(Unrated(vote.rater))
    turn.stale.append(card)
    of = card.of
    name = recipe_name(chat, of.recipe) if isinstance(of, Drink) else chat.places[card.place].name
    if vote.value is None and vote.wishes:
        turn.aside(_("Undone: your remark on {name}.", name=name))
    elif vote.value is None:
        turn.aside(_("Undone: withdrawing your rating of {name}.", name=name))
    elif any(rating.rater == vote.rater for rating in card.ratings):
        turn.aside(_("Undone: your rating of {name}. Your earlier one counts again.", name=name))
    else:
        turn.aside(_("Undone: your rating of {name}.", name=name))


def _undo(turn: Turn, change: Changed) -> None:
    chat = turn.chat
    after = chat.setup_without(change.id)
    _check_places(chat.setup, after)
    kept = _tasted_recipes_lost(chat, after)
    lunches = {card.day: chat.lunch_on(card.day) for card in chat.cards_touched(change.id)}
    replaced = [card for card in chat.cards_touched(change.id) if card.replaced]
    theirs = change.deed in ("ate", "remark") and change.person != turn.person
    turn.record(Undone(change.id, keeps_ratings=theirs), *kept)
    if change.deed in _TIMING:
        turn.record(Retimed(turn.stamp))
    switch(chat.settings.language)

    touched = chat.cards_touched(change.id)
    back = [card for card in replaced if card.stands and isinstance(card.of, Drink)]
    back += [now for day, was in lunches.items() if (now := chat.lunch_on(day)) and now is not was]
    turn.stale += [card for card in (*touched, *back) if card.messages][-REDRAWN:]
    about = [shorten(name, 60) for name in change.about] or [""]
    rated = kept or any(card.withdrawn and card.ratings for card in touched)
    turn.stale += chat.boards_on(turn.today)
    (turn.aside if change.deed in PERSONAL else turn.say)(
        lines(
            _(
                _UNDONE[change.deed],
                names=some(about, total=change.count),
                old=about[0],
                new=about[-1],
            ),
            _NOW[change.deed](turn) if change.deed in _NOW else "",
            _("The ratings given since are kept.") if rated else "",
        )
    )
    for card in back:
        if card.day == turn.today:
            turn.show(card)


def _check_places(before: Setup, after: Setup) -> None:
    """Others may have built on a change in a way that leaves no room to take it back."""
    listed = after.listed
    if len(listed) > limits.PLACES:
        raise Refusal(_("I can't undo that: it makes over {most:,} places.", most=limits.PLACES))
    was, now = (Counter(names.key(p.name) for p in setup.listed) for setup in (before, after))
    twins = (p for p in listed if now[names.key(p.name)] > max(was[names.key(p.name)], 1))
    if twin := next(twins, None):
        raise Refusal(_("I can't undo that while another place is called {name}.", name=twin.name))


def _tasted_recipes_lost(chat: Chat, after: Setup) -> list[Defined]:
    """A recipe that has been rated stays, or its ratings would mean nothing."""
    return [
        Defined(name, recipe.ingredients)
        for name, recipe in chat.recipes.items()
        if (name not in after.recipes or after.recipes[name].makeup != recipe.makeup)
        and model.tasted(chat, recipe)
    ]
