"""Makes a recipe of what was read: its units, its ranges, its notes, and what is tuned."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.core import limits
from bot.core.asking import brews
from bot.core.asking.tuning import with_tuning
from bot.core.asking.units import with_units
from bot.core.reading.amounts import Amount
from bot.core.reading.names import plain, tidy
from bot.core.reading.recipes.kinds import kind_of
from bot.core.reading.recipes.lines import Line, Role
from bot.core.reading.recipes.printed import Printed
from bot.core.reading.sentences import Sentence
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.saying.wording import lines, shorten
from bot.core.state import ranges
from bot.core.state.kinds import UNKNOWN, Kind
from bot.core.state.recipe import Ingredient, Note, Recipe
from bot.core.state.units import COUNT, EXACT, RATIO

UNKNOWN_SHARE = 0.15  # with more of a drink unknown than this, its strength is not estimated


def example() -> str:
    return _("/highball recipe sour: 2 oz bourbon, 3/4 oz lemon, 1/2 oz syrup")


def take_recipe(printed: Printed) -> Recipe:
    if not printed.pasted and (unread := printed.having(Role.UNREAD)):
        raise unreadable(unread[0])
    typed = _without_figures(printed.lines) if printed.pasted else printed.lines
    typed = _with_own_names(brews.with_settings(typed, pasted=printed.pasted))
    measured = [line for line in typed if line.role is Role.MEASURED]
    _check_size(typed, measured)
    measured = with_units(measured)
    ingredients = _with_strengths([_ingredient(line, pasted=printed.pasted) for line in measured])
    name = checked_name(printed.title or _automatic_name(measured))
    recipe = Recipe(name, tuple(ingredients), notes=tuple(_notes(typed)))
    return checked(with_tuning(recipe, measured, only_ranges=_chooses_its_ranges(printed)))


def _chooses_its_ranges(printed: Printed) -> bool:
    """Whoever types ranges for the bot means the other amounts to stay. A page does not."""
    if any(line.in_our_notation for line in printed.lines):
        return True
    has_range = any(line.is_range and line.unit is not RATIO for line in printed.lines)
    return has_range and not printed.pasted


def _without_figures(typed: Sequence[Line]) -> list[Line]:
    """Among ingredients with units, unknown words and a bare number are a page's: `Rating 4.5`."""

    def is_figure(line: Line) -> bool:
        is_bare = line.role is Role.MEASURED and not (line.unit or line.leads or line.is_range)
        return is_bare and line.kind is UNKNOWN and not line.in_our_notation

    has_units = any(line.unit in EXACT for line in typed)
    return [Line(line.text) if has_units and is_figure(line) else line for line in typed]


def checked_name(name: str) -> str:
    if not 0 < len(name := plain(tidy(name))) <= limits.WORD:
        raise Refusal(_("A recipe's name needs 1 to {most} characters.", most=limits.WORD))
    return name


def _automatic_name(measured: Sequence[Line]) -> str:
    """A word from each of its first two ingredients: `rum-lime`."""
    words = (
        Sentence(x.name).without("ingredient_generic").split() or [x.name] for x in measured[:2]
    )
    return "-".join(each[-1] for each in words)[: limits.WORD]


def unreadable(line: Line) -> Refusal:
    cause = _("I can't read “{text}” as an ingredient. Like this:", text=shorten(line.text))
    return Refusal(lines(cause, example()))


def _check_size(typed: Sequence[Line], measured: Sequence[Line]) -> None:
    unread = [line for line in typed if line.role in (Role.UNKNOWN, Role.UNREAD, Role.PROSE)]
    if len(measured) > limits.INGREDIENTS:
        raise Refusal(_("A recipe can have {most} amounts.", most=limits.INGREDIENTS))
    if measured and len(typed) - len(unread) > 1:
        return
    if unread:
        raise unreadable(next((line for line in unread if line.role is Role.UNREAD), unread[0]))
    raise Refusal(lines(_("A recipe needs two ingredients, and an amount for one:"), example()))


def _with_own_names(typed: Sequence[Line]) -> list[Line]:
    """Two of one name are told apart by their remarks, or else by number: `rum (dark)`."""
    counts = Counter(line.name for line in typed if line.role is Role.MEASURED)
    named, taken = list[Line](), set[str]()
    for line in typed:
        if line.role is Role.MEASURED and counts[line.name] > 1:
            if 0 < len(line.remark) <= limits.WORD and "," not in line.remark:
                line = replace(line, name=f"{line.name} ({line.remark})", remark="")
            if line.name in taken and not line.is_range:
                line = replace(line, name=f"{line.name} #{len(named) + 1}")
            taken.add(line.name)
        named.append(line)
    return named


# Ingredients and notes


def _ingredient(line: Line, *, pasted: bool) -> Ingredient:
    size = line.fills or line.amount
    assert size and line.unit
    new = _filled_in(Ingredient(line.name, unit=line.unit.symbol, written=size.written), line)
    if pasted and line.is_range and not line.step:
        return replace(new, step=ranges.step_through_middle(new.high - new.low, new.measure))
    return new


def _filled_in(old: Ingredient, line: Line) -> Ingredient:
    unit = old.measure

    def value(given: Amount, typed: float) -> float:
        if (converted := (given.unit or line.unit or unit).converted(typed, unit)) is None:
            raise Refusal(_("{name} can't be measured in that unit.", name=line.name))
        return round(converted, 4)

    new = replace(old, abv=old.abv if line.abv is None else line.abv, extra=old.extra or line.extra)
    if line.fills:
        new = replace(new, fills=value(line.fills, line.fills.low))
    if line.amount:
        low, high = value(line.amount, line.amount.low), value(line.amount, line.amount.high)
        new = replace(new, low=low, high=high, held=old.held and low == high)
    _check_range(line.name, new.low, new.fills or new.high)
    if line.step:
        new = replace(new, step=value(line.step, line.step.low))
    elif old.low == old.high or old.step > new.high - new.low > 0:
        new = replace(new, step=ranges.step_across(new.high - new.low, unit))
    _check_step(new)
    start = value(line.start, line.start.low) if line.start else old.start
    return replace(new, start=start if new.high > new.low else None)


def _with_strengths(ingredients: list[Ingredient]) -> list[Ingredient]:
    """The typical strength of each, unless too much of the drink is of no known kind."""
    volumes = {i: i.usual * i.measure.size for i in ingredients if i.measure.kind == "volume"}
    unknown = sum(ml for i, ml in volumes.items() if kind_of(i.name) is UNKNOWN and not i.abv)
    if unknown > UNKNOWN_SHARE * sum(volumes.values()):
        return ingredients
    return [replace(i, typical_abv=0 if i.abv else kind_of(i.name).abv) for i in ingredients]


def _notes(typed: Sequence[Line]) -> Iterator[Note]:
    named = {line.kind for line in typed if line.role is not Role.PROSE}
    for line in typed:
        if line.role is Role.MEASURED:
            if line.remark:
                yield Note(f"{line.name}: {line.remark}")
        elif line.amount:
            size, unit = line.amount, line.amount.unit or COUNT
            yield Note(line.text, line.name, size.middle, unit.symbol, size.written)
        else:
            tops_up = line.role is Role.TOP_UP or _tops_up_with_another(line, named)
            yield Note(line.text, line.name, tops_up=tops_up)


def _tops_up_with_another(line: Line, named: set[Kind]) -> bool:
    """A method may name a mixer that the list does not: `strain, and top with soda`."""
    top_up = next(Sentence(line.text).find("recipe_top_up"), None)
    kind = kind_of(line.text[top_up.end :][: limits.WORD]) if top_up else UNKNOWN
    return line.role is Role.PROSE and "fizzy" in kind.tastes and kind not in named


def take_ranges(
    recipe: Recipe, typed: Sequence[Line], find: Callable[[str], str]
) -> tuple[Ingredient, ...]:
    """Some of the recipe's ingredients, with new ranges: `cola 30-45, lemon 0-6`."""
    ingredients, changed = {i.name: i for i in recipe.ingredients}, dict[str, Ingredient]()
    for line in typed:
        if not (line.amount or line.fills) or line.remark:
            raise unreadable(line)
        if (old := ingredients[find(line.name)]).fills or line.fills:
            raise Refusal(_("I know no adjustable ingredient called “{name}”.", name=line.name))
        ingredients[old.name] = changed[old.name] = _filled_in(old, line)
    checked(recipe.ranged(list(changed.values())))
    return tuple(changed.values())


# Limits


def _check_range(name: str, low: float, high: float) -> None:
    if low > high or high > limits.AMOUNT:
        most = limits.AMOUNT
        raise Refusal(
            _("{name}: a range runs from low to high, within 0-{most:,}.", name=name, most=most)
        )


def _check_step(ingredient: Ingredient) -> None:
    if ingredient.step < 0.01 or ingredient.abv > 100:
        name = ingredient.name
        raise Refusal(_("{name}: a step is 0.01 or more, and a strength 100% or less.", name=name))


def checked(recipe: Recipe) -> Recipe:
    if len(recipe.units) < len(recipe.ingredients):
        raise Refusal(_("Each ingredient needs a name of its own."))
    if sum(bool(i.fills) for i in recipe.ingredients) > 1:
        raise Refusal(_("Only one ingredient can fill the glass."))
    if len(recipe.tuned) > limits.TUNED:
        raise Refusal(
            _("I tune {most} amounts at most. Hold one first: /highball recipe", most=limits.TUNED)
        )
    if sum(len(note.text) + 1 for note in recipe.notes) > limits.RECIPE_NOTES:
        text = _(
            "The method and notes can have {most:,} characters, to fit on a card.",
            most=limits.RECIPE_NOTES,
        )
        raise Refusal(text)
    if (mixes := recipe.mixes) > limits.MIXES:
        text = _(
            "That is {n:,} mixes; the limit is {most:,}. Use bigger steps.",
            n=mixes,
            most=limits.MIXES,
        )
        raise Refusal(text)
    if len(recipe.grid) < 2:
        raise Refusal(_("That leaves no choice of mixes. Widen a range, or use a bigger glass."))
    return recipe
