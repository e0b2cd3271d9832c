"""What people's own settings bring to the conversation."""

from bot.core.conversation import events, topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    OnEvent,
    OnPress,
)
from bot.core.people import forget, me, membership, roll_call
from bot.core.reading.grammar import ME
from bot.core.reading.locales import Words
from bot.core.saying.language import N_
from bot.core.state.records import RollCall

PEOPLE = Feature(
    commands=[
        Command(ME, me.me),
        Command(Words("command.who"), bare(roll_call.start)),
        Command(Words("command.forget"), forget.forget),
    ],
    buttons=[OnPress(roll_call.Attend, roll_call.press)],
    events=[
        OnEvent(events.MembersChanged, membership.members_changed),
        OnEvent(events.Forgetting, forget.on_behalf),
        OnEvent(events.Erased, forget.erased),
    ],
    cards=[Drawing(RollCall, roll_call.board)],
    help=[
        Help(topics.TODAY, N_("• who: a roll call")),
        Help(
            topics.ME,
            N_("""\
Your own rules hold whenever you are in, and I never say whose they are. After /lunch:
• me avoid pork · me need vegan · me avoid none
• me days tue thu · me out 2 weeks · me in
• me: your settings
• forget me: erase all that is yours"""),
        ),
    ],
    deeds=[Deed("me", N_("changing your own settings"), personal=True, detail=me.restate)],
)
