"""Takes back a person's latest action, or the change that an Undo button stands for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.core import limits
from bot.core.conversation import questions
from bot.core.conversation.turn import Turn, dead_button
from bot.core.highball import model
from bot.core.highball.naming import recipe_name, title
from bot.core.reading import names
from bot.core.saying.buttons import Action, Undo
from bot.core.saying.doubts import confirm
from bot.core.saying.language import _, switch
from bot.core.saying.messages import Button, Message, Refusal
from bot.core.saying.wording import day_name, lines, sentences, shorten, some
from bot.core.state.card import AnyCard
from bot.core.state.chat import DAY, Chat
from bot.core.state.due import local_day
from bot.core.state.records import Changed, Defined, Drink, Rated, Retimed, Undone, Unrated
from bot.core.state.setup import Setup

REDRAWN = 5  # of the cards that it touched, the latest


@dataclass(frozen=True)
class ShowMe(Action):
    """Flashes someone's own change at them, where a message would show it to everyone."""

    verb = "show"
    change: str


def latest(turn: Turn) -> None:
    """An answer to "Undo it?" is about what was asked, whatever has been done since."""
    match turn.chat.deeds.get(turn.person):
        case [*_earlier, Changed() as change]:
            questions.attempt(turn, lambda later: press(later, Undo(change.id)))
        case [*_earlier, Rated() as rated]:
            questions.attempt(turn, lambda later: _unrate(later, rated))
        case _:
            raise Refusal(_("You have done nothing here that I can undo."))


def press(turn: Turn, button: Undo) -> None:
    if button.change in turn.chat.undone:
        raise Refusal(_("Already undone."))
    _undo(turn, _change(turn, button.change))


def show_me(turn: Turn, button: ShowMe) -> None:
    turn.aside(_name(turn, _change(turn, button.change), in_private=True))


def _change(turn: Turn, id: str) -> Changed:
    if (change := turn.chat.changes.get(id)) is None:
        raise dead_button()
    if turn.features.deeds[change.deed].personal and change.person != turn.person:
        raise Refusal(_("Only the person who did that can undo it."))
    return change


def _ask_if_old(turn: Turn, at: int, what: str, beside: Sequence[Button] = ()) -> None:
    """Nobody remembers what they did last, once a day has passed."""
    if turn.sent.timestamp() - at > DAY:
        day = local_day(turn.chat.settings, datetime.fromtimestamp(at, UTC))
        when = day_name(day, year=(turn.today - day).days > 180)
        confirm(_("That was on {day}: {what}. Undo it?", day=when, what=what), _("Undo it"), beside)


def _name(turn: Turn, change: Changed, *, in_private: bool) -> str:
    deed = turn.features.deeds[change.deed]
    about = [shorten(name, 60) for name in change.about] or [""]
    what = _(deed.what, names=some(about, total=change.count), old=about[0], new=about[-1])
    if deed.detail and in_private:
        return _("{name} ({why})", name=what, why=deed.detail(turn, change))
    return what


def _unrate(turn: Turn, rated: Rated) -> None:
    """The answer leaves out the value, as others may see it."""
    chat = turn.chat
    own = (deed for deed in reversed(chat.deeds.get(turn.person, ())) if isinstance(deed, Rated))
    if next(own, None) != rated:
        raise Refusal(_("That question is no longer open. Please send the command again."))
    card = chat.cards[rated.card]
    of = card.of
    name = recipe_name(chat, of.recipe) if isinstance(of, Drink) else chat.places[card.place].name
    if rated.value is not None:
        what = _("your rating of {name}", name=name)
    elif rated.wishes:
        what = _("your remark on {name}", name=name)
    else:
        what = _("withdrawing your rating of {name}", name=name)
    _ask_if_old(turn, rated.at, what)
    turn.record(Unrated(rated.rater))
    turn.stale.append(card)
    revived = rated.value is not None and rated.rater in card.standing()
    again = _("Your earlier one counts again.") if revived else ""
    turn.aside(sentences(_("Undone: {what}.", what=what), again))


def _undo(turn: Turn, change: Changed) -> None:
    chat, deed = turn.chat, turn.features.deeds[change.deed]
    after = chat.setup_without(change.id)
    _check_places(chat.setup, after)
    _check_recipes(chat.setup, after)
    in_private = not turn.is_public
    peek = (Button(_("Show me"), ShowMe(change.id)),) if deed.detail and not in_private else ()
    _ask_if_old(turn, change.at, _name(turn, change, in_private=in_private), peek)

    kept = _tasted_recipes_lost(chat, after)
    revived = _take_back(turn, change, kept)
    switch(chat.settings.language)
    if turn.can_toast:
        in_private, peek = True, ()
    rated = kept or any(card.withdrawn and card.ratings for card in chat.cards_touched(change.id))
    text = lines(
        _("Undone: {what}.", what=_name(turn, change, in_private=in_private)),
        deed.afterwards(turn, change) if deed.afterwards else "",
        _("The ratings given since are kept.") if rated else "",
    )
    if deed.personal:
        turn.aside(text, (peek,) if peek else ())
    else:
        turn.send(Message(text, by=turn.person))
    for card in revived:
        if card.day == turn.today:
            turn.show(card)


def _take_back(turn: Turn, change: Changed, kept: list[Defined]) -> list[AnyCard]:
    """Returns the cards that stand again."""
    chat, deed = turn.chat, turn.features.deeds[change.deed]
    touched = chat.cards_touched(change.id)
    lunches = {card.day: chat.lunch_on(card.day) for card in touched}
    replaced = [card for card in touched if card.replaced and isinstance(card.of, Drink)]
    theirs = deed.rates and change.person != turn.person
    turn.record(Undone(change.id, keeps_ratings=theirs), *kept)
    if deed.retimes:
        turn.record(Retimed(turn.stamp))
    revived = [card for card in replaced if card.stands]
    revived += [
        now for day, was in lunches.items() if (now := chat.lunch_on(day)) and now is not was
    ]
    shown = [card for card in (*touched, *revived) if chat.deliveries.of(card.id).messages]
    turn.stale += shown[-REDRAWN:] + chat.boards_on(turn.today)
    turn.stale += chat.lunches_on(turn.today)[-1:] if deed.personal else []  # it may show a name
    return revived


def _check_places(before: Setup, after: Setup) -> None:
    """Others may have built on a change in a way that leaves no room to take it back."""
    listed = after.listed
    if len(listed) > limits.PLACES:
        raise Refusal(_("I can't undo that: it makes over {most:,} places.", most=limits.PLACES))
    was, now = (Counter(names.key(p.name) for p in setup.listed) for setup in (before, after))
    twins = (p for p in listed if now[names.key(p.name)] > max(was[names.key(p.name)], 1))
    if twin := next(twins, None):
        raise Refusal(_("I can't undo that while another place is called {name}.", name=twin.name))


def _check_recipes(before: Setup, after: Setup) -> None:
    for name, recipe in after.recipes.items():
        changed = recipe != before.recipes.get(name)
        if changed and (recipe.mixes > limits.MIXES or len(recipe.grid) < 2):
            text = _(
                "I can't undo that: {name} would have too many mixes, or too few.",
                name=title(recipe),
            )
            raise Refusal(text)


def _tasted_recipes_lost(chat: Chat, after: Setup) -> list[Defined]:
    """A recipe that has been rated stays, or its ratings would mean nothing."""
    return [
        Defined(name, recipe.ingredients, recipe.notes)
        for name, recipe in chat.recipes.items()
        if (name not in after.recipes or after.recipes[name].makeup != recipe.makeup)
        and model.rated(chat, recipe)
    ]
