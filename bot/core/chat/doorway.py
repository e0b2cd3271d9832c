"""Sorts what comes to a private chat that has no places: is it for one of the person's teams?"""

from bot.core.chat import entry
from bot.core.conversation import commands, events, questions, requests
from bot.core.conversation.effects import Answer
from bot.core.conversation.turn import Turn
from bot.core.people import teams
from bot.core.reading.grammar import ME
from bot.core.reading.positions import read_position
from bot.core.reading.replies import read_meal_reply
from bot.core.saying.buttons import Choose
from bot.core.saying.language import nearest, switch
from bot.core.saying.messages import Message
from bot.core.saying.screens import MyDiet, MyLunch, MyPlaces


def leads_to_a_team(turn: Turn, *, is_welcome: bool) -> bool:
    """True if it has dealt with the event. A chat that was never let in can do nothing else."""
    event = turn.event
    if not event.private or turn.chat.listed or turn.chat.presence.barred:
        return False
    if isinstance(event, events.Opened) and not turn.chat.size:
        switch(nearest(turn.profile.locale))
    match event:
        case events.Said(edited=False) if _is_for_their_team(turn, event):
            questions.attempt(turn, lambda later: teams.forward_words(later, event))
        case events.Opened() | events.Pressed() if _is_a_personal_screen(turn, event.data):
            questions.attempt(turn, lambda later: teams.forward_screen(later, event.data))
        case events.Opened() if not turn.chat.size:
            turn.effects.append(Answer(event.at, Message(entry.members_only())))
            turn.shows_a_screen = True
        case events.Said(edited=False) if not is_welcome and turn.teams_of(turn.person):
            questions.attempt(turn, teams.forward_screen)
        case events.Pressed() if not is_welcome and (choice := Choose.read(event.data)):
            questions.press(turn, choice)
        case _:
            return False
    return True


def _is_a_personal_screen(turn: Turn, data: str) -> bool:
    is_personal = isinstance(turn.features.screen(data), MyLunch | MyDiet | MyPlaces)
    return is_personal and bool(turn.teams_of(turn.person))


def _is_for_their_team(turn: Turn, said: events.Said) -> bool:
    return _is_meant_for_a_team(turn, said) and bool(turn.teams_of(turn.person))


def _is_meant_for_a_team(turn: Turn, said: events.Said) -> bool:
    if said.pin or read_position(said.text):
        return True
    features = turn.features
    request = commands.read(features, said)
    if request is None or request.is_unknown:
        request = requests.foresee(features, commands.sentence(said), or_nearly=True)
    cards, rules = turn.chat.cards, turn.chat.setup.rules.get(turn.person)
    if request and request.command:  # `stats me` and `forget me` are about this chat, if it is used
        return request.command.forwards or (request.text in ME and not (cards or rules))
    return not cards and isinstance(read_meal_reply(said.text).rating, float | bool)
