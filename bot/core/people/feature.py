"""What people's own settings bring to the conversation."""

from bot.core.conversation import events, topics
from bot.core.conversation.commands import bare
from bot.core.conversation.features import (
    Command,
    Deed,
    Drawing,
    Feature,
    Help,
    Intent,
    OnEvent,
    OnPress,
    Reach,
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
    intents=[
        Intent("in", "/lunch me in {when}", N_("Count you in {when}?"), reach=Reach.OWN),
        Intent("out", "/lunch me out {when}", N_("Count you out {when}?"), reach=Reach.OWN),
        Intent("days", "/lunch me days {when}", N_("Set your usual days to {when}?"), weekly=True),
        Intent(
            "me_need", "/lunch me need {tag}", N_("Pick only {tag} places whenever you are in?")
        ),
        Intent("me_avoid", "/lunch me avoid {tag}", N_("Avoid {tag} whenever you are in?")),
        Intent("who", "/lunch who", N_("Start a roll call?")),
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
