"""A drink's card, in words."""

from collections import Counter

from bot.core.conversation.tally import fallen, maker, tally_line, thumbs
from bot.core.conversation.turn import undo_row
from bot.core.highball.buttons import AnotherMix, Widen, WishFor
from bot.core.highball.model import recipe_of
from bot.core.highball.naming import wish_name
from bot.core.highball.pouring import brew_ratio, notes, pour_card
from bot.core.highball.tastes import source
from bot.core.saying.language import N_, _
from bot.core.saying.messages import Button, Message
from bot.core.saying.wording import commas, lines, sentences
from bot.core.state.card import AnyCard
from bot.core.state.chat import Chat
from bot.core.state.recipe import BUILT_IN, Recipe
from bot.core.state.records import Drink, Suggested, Wish

VERDICT = "verdict"
REASONS = {
    VERDICT: N_("This is the one to keep."),
    "house": N_("The house mix, to start with."),
    "first": N_("A first try."),
    "borrowed": N_("A first try, guided by your other recipes."),  # only in old logs
    "compare": N_("A repeat: another rating will show how it compares with the best."),
    "settled": N_("A repeat: it is the best so far, and no other mix promises much more."),
    "confirm": N_("A repeat: it looks the best so far, and another rating will check that."),
    "promising": N_("Not tasted yet, but the ratings so far point here."),
    "nearby": N_("Close to the best so far, with a small change."),
    "exploring": N_("Exploring: a mix that nobody has rated yet."),
}
_PROGRESS = {  # from that per cent on
    0: N_("Early days: expect several more glasses."),
    45: N_("About halfway to a recipe."),
    75: N_("Nearly there."),
}
# Each button's taste, and whether it asks for more of that or less.
_REMARKS = (
    (N_("Too strong"), "strong", -1),
    (N_("Too weak"), "strong", +1),
    (N_("Too sweet"), "sweet", -1),
    (N_("Too sour"), "sour", -1),
    (N_("Too bitter"), "bitter", -1),
)
MOST_REMARKS, MOST_WIDENINGS = 4, 2  # buttons, in one row


def drink_card(chat: Chat, card: AnyCard) -> Message:
    drink = card.of
    assert isinstance(drink, Drink)
    recipe = recipe_of(chat, drink) or Recipe(drink.recipe, ())
    title = f"{'🥤' if drink.strength is None else '🥃'} {_title(recipe, card, drink)}"
    if not card.stands:
        return fallen(chat, card, title)
    told = sentences(strength(recipe, drink.strength), brew_ratio(recipe, drink.mix))
    if isinstance(drink, Suggested):
        told = _about(recipe, drink, told, tasted=card.tasted)
    prompt = "" if card.tasted or is_verdict(card) else _("Tap a thumb or reply 0-100.")
    if drink.guide:
        prompt = _guide(drink)
    another = _("Keep exploring") if is_verdict(card) else _("Another")
    rows = [
        (*thumbs(card), Button(another, AnotherMix(card.id))),
        _remarks(chat, recipe, drink),
        _widenings(drink),
    ]
    if drink.change:
        rows.append(undo_row(drink.change))
    the_rest = notes(recipe, drink.scale * drink.people)
    text = lines(the_rest, told, prompt, tally_line(card), wishes_line(card, drink))
    return Message(text, title, buttons=tuple(filter(None, rows)), by=maker(chat, drink.change))


def is_verdict(card: AnyCard) -> bool:
    return isinstance(card.of, Suggested) and card.of.reason == VERDICT


def _title(recipe: Recipe, card: AnyCard, drink: Drink) -> str:
    amounts = pour_card(recipe, drink, drink.people)
    if drink.people > 1:
        amounts = _("{amounts} (for {n})", amounts=amounts, n=drink.people)
    if not isinstance(drink, Suggested):
        return _("Poured: {amounts}", amounts=amounts)
    if is_verdict(card):
        return _("Your recipe: {amounts}", amounts=amounts)
    if card.tasted:
        return _("Tasted: {amounts}", amounts=amounts)
    return _("Next mix: {amounts}", amounts=amounts) if card.stands else amounts


def _about(recipe: Recipe, drink: Suggested, facts: str, *, tasted: bool) -> str:
    def named(wishes: tuple[Wish, ...]) -> str:
        return commas(wish_name(drink.recipe, wish) for wish in wishes)

    predicted = (
        drink.expected and not tasted and _("Predicted {score}.", score=forecast(drink.expected))
    )
    others = named(tuple(wish for wish in drink.changes if wish not in drink.granted))
    held = {i.name for i in recipe.ingredients if i.held}
    untuned = named(tuple(wish for wish in drink.beyond if wish.ingredient in held))
    beyond = named(tuple(wish for wish in drink.beyond if wish.ingredient not in held))
    return lines(
        sentences(facts, predicted or ""),
        _("As you asked: {wishes}.", wishes=named(drink.granted)) if drink.granted else "",
        _("Since the last glass: {changes}.", changes=others) if others else "",
        _("You asked for {wishes}, but the recipe's range ends here.", wishes=beyond)
        if beyond
        else "",
        _("You asked for {wishes}, which is held. To tune it: /highball recipe", wishes=untuned)
        if untuned
        else "",
        sentences(
            "" if drink.granted else _(REASONS[drink.reason]),
            verdict(drink.settled, drink.flat) or _progress(drink.progress),
        ),
        _("A wider range may be better still.") if drink.cramped and not beyond else "",
        division() if drink.divided else "",
    )


def _progress(percent: int | None) -> str:
    if percent is None:
        return ""
    return _(_PROGRESS[max(stage for stage in _PROGRESS if stage <= percent)])


def division() -> str:
    return _("You pull opposite ways, so no mix suits all. For your own: /highball best me")


def _widenings(drink: Drink) -> tuple[Button, ...]:
    names = list(drink.mix)
    return tuple(
        Button(
            _("Allow {wish}", wish=wish_name(drink.recipe, wish)),
            Widen(drink.card, names.index(wish.ingredient), wish.direction),
        )
        for wish in (drink.cramped[-MOST_WIDENINGS:] if isinstance(drink, Suggested) else ())
    )


def _guide(drink: Drink) -> str:
    if drink.recipe in BUILT_IN:
        return _(
            "Tap a thumb or reply 0-100: "
            "40, a small glass goes down; 60, I could drink a pint; 80, delicious."
        )
    return _(
        "Tap a thumb or reply 0-100: 40, I can finish it; 60, I would have another; 80, delicious."
    )


def _remarks(chat: Chat, recipe: Recipe, drink: Drink) -> tuple[Button, ...]:
    names = list(drink.mix)
    offers = {
        _(label): Wish(more.ingredient, more.direction * direction)
        for label, taste, direction in _REMARKS
        if (more := source(chat, recipe, taste))
    }
    if len(offers) < 2:
        ways = (Wish(i.name, direction) for i in recipe.tuned for direction in (+1, -1))
        offers = {wish_name(recipe.name, way): way for way in ways}
    return tuple(
        Button(label, WishFor(drink.card, names.index(wish.ingredient), wish.direction))
        for label, wish in list(offers.items())[:MOST_REMARKS]
    )


def wishes_line(card: AnyCard, drink: Drink) -> str:
    counts = Counter(wish for _rater, wish in card.wishes())
    named = (wish_name(drink.recipe, wish) + f" ×{n}" * (n > 1) for wish, n in counts.most_common())
    return _("Wanted: {wishes}", wishes=commas(named)) if counts else ""


def strength(recipe: Recipe, percent: int | None) -> str:
    """Nothing where it depends on a top-up of unknown size."""
    if percent is None or recipe.topped_up:
        return ""
    if any(i.typical_abv for i in recipe.ingredients):
        return _("About {percent}% alcohol.", percent=percent)
    return _("{percent}% alcohol.", percent=percent)


def forecast(expected: tuple[int, int, int]) -> str:
    low, mean, high = expected
    return _("{mean}/100 (90%: {low}–{high})", mean=mean, low=low, high=high)


def verdict(settled: bool, flat: bool) -> str:
    if flat:
        return _("These all taste about the same to you.")
    return _("More tasting is unlikely to gain much.") if settled else ""
