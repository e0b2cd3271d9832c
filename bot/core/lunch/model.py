"""Builds the engine's lunch model from a chat's cards. None is kept, so none can go stale."""

from collections.abc import Sequence

from bot.core.conversation.models import Choice, describe_choice, read_choice
from bot.core.conversation.turn import Turn
from bot.core.reading.locales import Words
from bot.core.reading.tags import meaning
from bot.core.saying.language import N_
from bot.core.state.card import Card, rating
from bot.core.state.chat import Chat
from bot.core.state.records import Configured, Lunch, LunchModelName
from engine import LunchModel, Opinion, Picker, ScoresModel, ThumbsModel, Visit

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
    for card in visits[-(model.memory or 0) :]:
        model.observe(Visit(card.place, card.day, card.ratings))
    return model


def choose(turn: Turn, text: str) -> None:
    if text:
        turn.begin("lunch_model")
        turn.record(Configured(lunch_model=read_choice(text, CHOICES)))
    turn.say(describe(turn))


def describe(turn: Turn) -> str:
    return describe_choice(turn.chat.settings.lunch_model, CHOICES)
