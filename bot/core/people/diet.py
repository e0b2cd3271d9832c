"""Reads a person's own diet: `avoid pork`, `vegetarian`, `allergic to nuts` or `avoid PLACE`."""

from bot.core.asking.tags import take_wishes
from bot.core.conversation.turn import Turn
from bot.core.places.editing import more_tags
from bot.core.places.finding import by_name
from bot.core.reading import names
from bot.core.reading.foods import is_free_of_something
from bot.core.reading.grammar import NOT, NOTHING, parts, peel
from bot.core.reading.locales import Words
from bot.core.reading.sentences import Sentence
from bot.core.reading.tags import is_diet, is_known, meaning, read_tags
from bot.core.reading.when import read_when
from bot.core.rules import rules
from bot.core.saying.doubts import choose
from bot.core.saying.language import _
from bot.core.saying.messages import Refusal
from bot.core.state.records import Marked, Place, Ruled, SetupRecord, Unruled
from bot.core.state.when import ALWAYS

NEED, AVOID = Words("command.need"), Words("command.avoid")
ALLERGY = Words("allergy_name")


def read(turn: Turn, text: str) -> list[SetupRecord] | None:
    word, rest = names.first_word(text)
    if word in AVOID and rest:
        return _avoid(turn, rest)
    if word in NEED and rest:
        return [*rules.read_rule(turn, rest, "need", turn.person)]
    if (allergy := Sentence(text).whole("allergy")) and (foods := allergy.get("text")):
        return [_allergy(turn, foods.text)]
    if (word in NOT and rest) or is_diet(word) or _is_a_label(text):
        return [*rules.read_rule(turn, text, "need", turn.person)]
    return None


def _is_a_label(text: str) -> bool:
    """As in `gluten free`."""
    tags = read_tags(text)
    return isinstance(tags, tuple) and any(map(is_free_of_something, tags))


def _allergy(turn: Turn, text: str) -> Ruled | Unruled:
    if names.plain(text) in NOTHING:
        return Unruled("allergy", rater=turn.person)
    rules.check_room(turn, turn.person)
    foods = take_wishes(text, rules.known_tags(turn.chat), avoiding=True).avoid
    return Ruled("allergy", more_tags((), foods), ALWAYS, turn.person, turn.day)


def _avoid(turn: Turn, text: str) -> list[SetupRecord]:
    """Each of its parts may be a place or a tag."""
    if names.plain(text) in NOTHING:
        marks = turn.chat.setup.person(turn.person).marks
        cleared = [Marked(place, turn.person, None) for place in marks if not marks[place].suits]
        return [*rules.read_rule(turn, text, "avoid", turn.person), *cleared]
    listed, when = peel(text, lambda part: read_when(part, turn.day))
    if names.same(text, by_name(turn.chat)):
        listed, when = text, None
    typed = [listed] if names.same(listed, by_name(turn.chat)) else parts(listed)
    places = {part: _place(turn, part) for part in typed}
    marked: list[SetupRecord] = [Marked(p.id, turn.person, False) for p in places.values() if p]
    if not marked:
        return [*rules.read_rule(turn, text, "avoid", turn.person)]
    if when:
        raise Refusal(_("I avoid a place until you take that back, and not for some days only."))
    tags = ", ".join(part for part, place in places.items() if not place)
    return [*marked, *(rules.read_rule(turn, tags, "avoid", turn.person) if tags else ())]


def _place(turn: Turn, typed: str) -> Place | None:
    """A food is a tag, even if it is also a word in some place's name."""
    listed = by_name(turn.chat)
    is_a_tag = is_known(typed) or meaning(typed) in map(meaning, rules.known_tags(turn.chat))
    found = names.same(typed, listed)
    if not (found or is_a_tag):
        found = [name for name in listed if names.has_words(name, typed)]
    if len(found) == 1 and not is_a_tag:
        return listed[found[0]]
    if not found:
        return None
    options = {name: listed[name] for name in found[: names.MOST_OPTIONS]}
    return choose(_("What is to be avoided?"), {**options, _("The tag “{tag}”", tag=typed): None})
