"""`/highball poured`: a card for what really went into the glass."""

import math
import re
from dataclasses import replace

from bot.core import limits
from bot.core.conversation.turn import Turn
from bot.core.highball.mixes import cards_of, waiting
from bot.core.highball.naming import ingredient, ingredient_name
from bot.core.reading.amounts import (
    Amount,
    find_pair,
    find_shares,
    named_amounts,
    read_amount,
    standard,
)
from bot.core.reading.grammar import NOT, NOT_AFTER
from bot.core.saying.doubts import ask
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.refusals import unread
from bot.core.saying.wording import commas
from bot.core.state.recipe import Ingredient, Mix, Recipe
from bot.core.state.records import Drink, Poured, Replaced
from bot.core.state.units import CLOCK, EXACT, PART, RATIO


def poured(turn: Turn, text: str) -> None:
    chat, recipe, card = turn.chat, turn.chat.recipe, waiting(turn.chat)
    amounts = _read_amounts(recipe, standard(text).rstrip(".,; "))
    scale = _poured_scale(recipe, amounts, card.of if card else None)
    given = (i for i in recipe.ingredients if i in recipe.axes or (i.held and i.name in amounts))
    mix = recipe.completed(
        {i.name: round(i.measure.scaled(amounts.get(i.name, 0), 1 / scale), 4) for i in given}
    )
    if (filler := recipe.filler) and mix[filler.name] < 0:
        name = ingredient_name(recipe.name, filler.name)
        raise Refusal(_("That overflows the glass. Say how much {name} went in too.", name=name))
    drink = turn.day, recipe.name, mix, recipe.units, scale, recipe.strength(mix)
    first = not cards_of(chat, recipe)
    turn.begin("poured")
    if card:
        turn.replace(Replaced(card.id, "poured"))
    turn.deal(Poured(turn.new_id(chat.cards), *drink, guide=first))


def _usage(recipe: Recipe) -> str:
    house = zip(recipe.axes, recipe.grid[recipe.house], strict=True)
    example = " ".join(f"{ingredient_name(recipe.name, i.name)} {x:g}" for i, x in house)
    return _("Give the amounts like this: /highball poured {amounts}", amounts=example)


def _read_amounts(recipe: Recipe, text: str) -> dict[str, float]:
    if not text:
        raise Refusal(_usage(recipe))
    if negative := re.search(r"(?<!\S)-[0-9]\S*", text):
        raise unread(negative[0], _usage(recipe))
    amounts, text = _take_pairs(recipe, text)
    by_name, named = {i.name: i for i in recipe.ingredients}, set()
    for name, given in named_amounts(text):
        without = [name.removeprefix(f"{no} ").removesuffix(no) for no in (*NOT, *NOT_AFTER)]
        if given is None and (bare := min(without, key=len)) != name:
            name, given = bare.strip(), Amount(0, 0, None)
        if not name or given is None or given.low != given.high:
            raise unread(name or text, _usage(recipe))
        meant = by_name[ingredient(recipe, name)]
        if meant.name in named:
            raise unread(name, _usage(recipe))
        named.add(meant.name)
        amounts[meant.name] = _in_its_unit(meant, given)
    for i in recipe.axes:
        if i.name not in amounts and i.low > 0:
            amounts[i.name] = i.low if i.low == i.high else _ask_amount(recipe, i)
    if max(amounts.values()) > limits.AMOUNT:
        raise Refusal(_("An amount can be {most:,} at most.", most=limits.AMOUNT))
    return amounts


def _take_pairs(recipe: Recipe, text: str) -> tuple[dict[str, float], str]:
    """Takes out what has a colon in it: `time 2:30`, or a ratio of the ingredients."""
    amounts = {}
    for i in recipe.ingredients:
        before, name, after = text.partition(f"{i.name} ")
        found = find_pair(after, i.measure) if i.measure in (CLOCK, RATIO) else None
        if name and found and found.start == 0:
            amounts[i.name], text = found.amount.low, f"{before} {after[found.end :]}"
    shares, text = find_shares(text)
    return amounts | (_in_ratio(recipe, shares) if shares else {}), text


def _ask_amount(recipe: Recipe, wanted: Ingredient) -> float:
    answer = ask(_("How much {name}?", name=ingredient_name(recipe.name, wanted.name)))
    pair = find_pair(standard(answer), wanted.measure) if wanted.measure in (CLOCK, RATIO) else None
    if not (found := pair.amount if pair else read_amount(standard(answer))):
        raise unread(answer, _usage(recipe))
    return _in_its_unit(wanted, found)


def _in_its_unit(wanted: Ingredient, given: Amount) -> float:
    converted = (given.unit or wanted.measure).converted(given.low, wanted.measure)
    if converted is None:
        raise Refusal(_("{name} can't be measured in that unit.", name=wanted.name))
    return converted


def _in_ratio(recipe: Recipe, shares: list[float]) -> dict[str, float]:
    """`1:3` is the first ingredients in the recipe's order, making as much as they usually do."""
    stuff = [i for i in recipe.ingredients if i.measure.is_stuff]
    if len(shares) > len(stuff) or not sum(shares):
        order = commas(ingredient_name(recipe.name, i.name) for i in stuff)
        raise Refusal(_("A ratio follows the recipe's order: {names}.", names=order))
    house, stuff = recipe.house_mix, stuff[: len(shares)]
    part = sum(house[i.name] * i.measure.size for i in stuff) / sum(shares)
    return {i.name: share * part / i.measure.size for i, share in zip(stuff, shares, strict=True)}


def _poured_scale(recipe: Recipe, amounts: Mix, suggested: Drink | None) -> float:
    """How many times the recipe's size the glass was.

    An amount for the filler settles it, and parts have no size of their own. Otherwise it is the
    recipe's size, the usual glass or the waiting card's, whichever the amounts are nearest to.
    """
    if (filler := recipe.filler) and filler.name in amounts:
        room = {i: recipe.room_taken(i) for i in recipe.ingredients if i is not filler}
        others = sum(amounts.get(i.name, 0) * each for i, each in room.items())
        unsaid = sum(i.usual * each for i, each in room.items() if i.held and i.name not in amounts)
        if not (glass := amounts[filler.name] + others):
            raise Refusal(_("That glass is empty."))
        return round(glass / (filler.fills - unsaid or filler.fills), 6)
    usual = suggested.mix if suggested else recipe.house_mix
    ours, theirs = (
        replace(recipe, notes=()).volume(
            {name: mix[name] if name in amounts else 0 for name in usual}
        )
        + 1
        for mix in (amounts, usual)
    )
    if {i.measure for i in recipe.axes if i.measure is PART or i.measure in EXACT} == {PART}:
        return ours / theirs
    sizes = [1, recipe.glass / (recipe.volume(usual) or 1) or 1]
    sizes += [suggested.scale, suggested.scale * suggested.people] if suggested else []
    return min(sizes, key=lambda scale: abs(math.log(ours / theirs / scale)))
