"""Builds the engine's lunch model from a chat's cards. None is kept, so none can go stale."""

from collections.abc import Iterator, Sequence

from bot.core.conversation.models import Choice, describe_choice, read_choice
from bot.core.conversation.turn import Turn
from bot.core.reading.locales import Words
from bot.core.reading.tags import meaning
from bot.core.saying.language import N_
from bot.core.state.card import Card, rating
from bot.core.state.chat import Chat
from bot.core.state.records import Ballot, Configured, Lunch, LunchModelName
from engine import LunchModel, Opinion, Picker, Preference, ScoresModel, ThumbsModel, Visit

PICKERS: dict[LunchModelName, type[Picker]] = {
    "team": LunchModel,
    "thumbs": ThumbsModel,
    "scores": ScoresModel,
}
CHOICES: dict[LunchModelName, Choice] = {
    "team": Choice(Words("model.team"), N_("learns raters, boredom and change")),
    "thumbs": Choice(Words("model.thumbs"), N_("Beta-Bernoulli")),
    "scores": Choice(Words("model.scores"), N_("Normal-Gamma")),
}


def picker(chat: Chat, visits: Sequence[Card[Lunch]]) -> Picker:
    """Tags go in by their meaning, so that `Noodles` and `noodle` are one."""
    tags = {place.id: tuple(dict.fromkeys(map(meaning, place.tags))) for place in chat.listed}
    model = PICKERS[chat.settings.lunch_model](list(tags), tags=tags)
    for opinion in chat.opinions():
        model.hear(Opinion(opinion.place, opinion.day, rating(opinion.rater, opinion.value)))
    for preference in _preferences(chat):
        model.hear(preference)
    for card in visits[-(model.memory or 0) :]:
        model.observe(Visit(card.place, card.day, card.ratings))
    return model


def _preferences(chat: Chat) -> Iterator[Preference]:
    """A place that was struck off a ballot was not passed over."""
    for card in chat.boards:
        if isinstance(card.of, Ballot) and not card.withdrawn:
            offered = set(card.of.places) - set(chat.struck.get(card.id, ()))
            places = tuple(map(chat.merged_into, offered))
            for rater, chosen in chat.choices(card.id).items():
                yield Preference(rater, card.day, chat.merged_into(chosen), places)


def choose(turn: Turn, text: str) -> None:
    if text:
        turn.begin("lunch_model")
        turn.record(Configured(lunch_model=read_choice(text, CHOICES)))
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
    return describe_choice(turn.chat.settings.lunch_model, CHOICES)
