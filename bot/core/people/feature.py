"""What people's own settings bring to the conversation."""

from functools import partial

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
    OnScreen,
    Reach,
)
from bot.core.people import forget, me, membership, my_diet, my_lunch, my_places, roll_call, teams
from bot.core.reading.grammar import ME
from bot.core.reading.locales import Words
from bot.core.saying.language import N_
from bot.core.saying.screens import Mark, MyDiet, MyLunch, MyPlaces, Remind
from bot.core.state.records import RollCall

KEEP = N_("Keep that as a rule of your own?")

PEOPLE = Feature(
    commands=[
        Command(ME, me.me, forwards=True, opens=True),
        Command(me.IN, partial(me.attend, present=True), forwards=True),
        Command(me.OUT, partial(me.attend, present=False), forwards=True),
        Command(Words("command.who"), bare(roll_call.start)),
        Command(Words("command.forget"), forget.forget),
    ],
    intents=[
        Intent("in", "/lunch me in {when}", N_("Count you in {when}?"), reach=Reach.OWN),
        Intent("out", "/lunch me out {when}", N_("Count you out {when}?"), reach=Reach.OWN),
        Intent("days", "/lunch me days {when}", N_("Set your usual days to {when}?"), weekly=True),
        Intent(
            "me_need",
            "/lunch me need {tag}",
            N_("Pick only {tag} places whenever you are in?"),
            discreetly=KEEP,
        ),
        Intent(
            "me_avoid",
            "/lunch me avoid {tag}",
            N_("Avoid {tag} whenever you are in?"),
            discreetly=KEEP,
        ),
        Intent(
            "me_allergic",
            "/lunch me allergic to {tag}",
            N_("Note your allergy to {tag}?"),
            discreetly=KEEP,
        ),
        Intent("who", "/lunch who", N_("Start a roll call?")),
    ],
    buttons=[
        OnPress(roll_call.Attend, roll_call.press),
        OnPress(my_lunch.ComeOn, my_lunch.press_day),
        OnPress(my_lunch.ComeToday, my_lunch.press_today),
        OnPress(my_lunch.ForgetMe, my_lunch.press_forget),
        OnPress(Remind, my_lunch.press_remind),
        OnPress(my_diet.Tick, my_diet.press_tick),
        OnPress(my_diet.DropRule, my_diet.press_drop),
        OnPress(my_diet.CheckedOnly, my_diet.press_checked_only),
        OnPress(Mark, my_places.press_mark),
        OnPress(my_places.Like, my_places.press_like, rates=True),
        OnPress(teams.Share, teams.press_share, reads=True),
    ],
    screens=[
        OnScreen(MyLunch, my_lunch.draw),
        OnScreen(MyDiet, my_diet.draw),
        OnScreen(MyPlaces, my_places.draw),
    ],
    events=[
        OnEvent(events.MembersChanged, membership.members_changed),
        OnEvent(events.Forgetting, forget.on_behalf),
        OnEvent(events.Shared, me.adopt),
        OnEvent(events.Tick, teams.offer_once),
        OnEvent(events.Erased, forget.erased),
    ],
    cards=[Drawing(RollCall, roll_call.board)],
    help=[
        Help(topics.TODAY, N_("• who: a roll call")),
        Help(
            topics.ME,
            N_("""\
Your own rules hold whenever you are in, and I never say whose they are. After /lunch:
• me: all of it, by tap
• me allergic to nuts · me vegan · me avoid PLACE
• me days tue thu · out 2 weeks · in
• forget me: erase all that is yours"""),
        ),
    ],
    deeds=[Deed("me", N_("changing your own settings"), personal=True, detail=me.restate)],
)
